"""The game as pure functions, with no I/O and no luck of their own.

Start here. This page gives the whole theory; `play.play` and `loop.run` are the two functions
that carry it out.

A state is a game that waits
============================

Besides the cards and the pawns, a `State` holds how far the turn has gone, as data:

- its **prompt**: the one thing that the game waits for, such as `Laying`, or `Throwing` for the
  face of a die. A prompt lists the legal moves, and plays the one that is chosen. Chance answers
  prompts as players do, so a state holds no seed and cannot give the future away.
- its **agenda**: what is left of the turn once the prompt is answered, first things first.

Both are **tasks**. A task is a small frozen value with a `_run` method, and there are three kinds:

    Task
    ├── Prompt          waits for a move                       Rolling, Laying, Parrying, Question
    ├── Effect          public: a plugin may ask for it, hear it or replace it
    │   ├── Primitive   the engine runs it, and checks it      Advance, DrawCards, MoveCard
    │   └── the rest    `expand` turns it into other effects   Forward, a plugin's own
    └── bookkeeping     private to the engine                  SettleJokers, PluginEffect

`_run` answers with the task's **follow-ups**, which run next, ahead of the agenda. Or it answers
`WAITING`, having set the prompt, or `OVER`, having ended the game.

A move
======

`apply(rules, state, move)` does four things:

1. It asks the prompt whether the move is legal.
2. It copies the state into a **draft**, which is the only mutable thing in the engine. Nobody else
   sees a draft, so an error at any later point leaves the caller's state as it was.
3. It has the prompt play the move on the draft, and runs tasks until one answers `WAITING` or
   `OVER`. When the agenda is empty, the turn passes.
4. It freezes the draft, which is the next state.

Here a racer with no parry throws a 3, and lands on `back 2` while the story is being built:

    task                   follow-ups                  the agenda behind them
    Throwing plays die 3                               UseThrow, Laying, CloseTurn
    UseThrow               Advance(3), DrawCards(3)    Laying, CloseTurn
    Advance(3)             ObeyCard                    DrawCards(3), Laying, CloseTurn
    ObeyCard               Back(2)                     DrawCards(3), Laying, CloseTurn
    Back(2)                WalkPawn(-2)                DrawCards(3), Laying, CloseTurn
    WalkPawn(-2)                                       DrawCards(3), Laying, CloseTurn
    DrawCards(3)           Drawing                     Laying, CloseTurn
    Drawing                WAITING, for the first card Laying, CloseTurn

As they run, tasks add **events** to an `EventLog`: what happened, for frontends and for hooks. The
engine never reads them to decide anything.

Plugins
=======

A plugin never touches a draft. It is shown a frozen state, and answers with effects:

- `nathan_instead` is asked before an effect runs, and may give a list to run in its place.
- `nathan_after` is asked after an event, and its effects run before the follow-ups.
- `nathan_offer` and `nathan_forbid` add to and take from the moves of a player's prompt.

Each effect of an answer is wrapped in a `PluginEffect`, which remembers whom to blame and checks
the effect when its time comes. So no plugin can lose a card or put a pawn off the board.

One law says who is offered a replacement: **a rule has its say once on each kind of step, wherever
it is listed.** What it puts in a step's place goes to every other rule, but for those that have
already replaced that kind of step on the way here. A `PluginEffect` carries that record, its
**says**, and hands it on to any effect that it holds. So `[Advance(effect.steps + 1)]` is never
replaced for ever, and no rule can hide a step from another by coming later in the list.

Hooks marked `tryfirst` are called first, to watch, and those marked `trylast` last, to limit. A
step that has reached those never goes back to the others. The list settles the ties that remain,
such as adding against doubling.

A plugin may keep secrets, and what it has planned could give them away. `views` says how no view
ever holds that.

Where things are
================

    values/     the frozen values: state, moves, events, view, deck, tasks; and the errors
    play        apply, step, legal_moves, chances, why_not, parse_move
    loop        the one loop that runs tasks
    playout     many moves in a row, on one draft
    rulebook/   the rules and rulings: turn, chance, story, joining, race, ending, instructions
    plugins/    the hooks, calling them, and the effects that only plugins use
    rules       `Rules`: a deck and its house rules, with their hooks found
    start       the first state of a game
    checkpoint  a game between two turns, and what must always be true of it
    views       what a seat may know
    preview     what some effects would do; `hidden_cards` makes a state of a view for it
    refusals    why a move is illegal, in words

`forward_references` is no part of the game: it lets tools evaluate our annotations.
"""
