// The page's own words. Those of the game come with the table's replies.

import { recall, remember } from "./memory.js";

const PICTURES_AS_FILES = [
  "{}. Or write their files’ names in the “picture” column, in their place, and choose those files with the workbook: this page then shrinks them.",
  "{}. Ou écrivez à leur place le nom de leur fichier dans la colonne «\u00a0image\u00a0», et choisissez ces fichiers avec le classeur : cette page les réduira.",
];

const WORDS = {
  title: ["Tell and race", "Raconte et cours"],
  otherLanguage: ["Français", "English"],
  loading: ["Opening the box…", "On ouvre la boîte…"],
  noGame: ["The game hasn’t started yet.", "La partie n’a pas encore commencé."],
  offline: ["The connection dropped. Trying again…", "La connexion est coupée. On réessaie…"],
  notDownloaded: ["The game could not be downloaded.", "Le jeu n’a pas pu être téléchargé."],
  slowDownload: ["Nothing has arrived for a while.", "Rien n’arrive depuis un moment."],
  tryAgain: ["Try again", "Réessayer"],
  overtaken: ["The game has gone on in another tab.", "La partie a continué dans un autre onglet."],
  playHere: ["Go on with it here", "La reprendre ici"],
  oops: ["Oops!", "Oups !"],
  warnings: ["Good to know", "Bon à savoir"],
  "error.other": ["Something went wrong.", "Quelque chose n’a pas marché."],
  "error.offline": [
    "There is no connection just now. Try again once it is back.",
    "Il n’y a pas de connexion. Réessaie quand elle sera revenue.",
  ],
  "error.unknownLink": ["This link opens no table.", "Ce lien n’ouvre aucune table."],
  "error.damagedTable": ["This table cannot be opened.", "Cette table ne peut pas être ouverte."],
  "error.notKept": [
    "This browser cannot keep the game: save it before you leave.",
    "Ce navigateur ne peut pas garder la partie : enregistre-la avant de partir.",
  ],
  "error.not_stored": [
    "The server could not keep this, so it was not done.",
    "Le serveur n’a pas pu le garder, donc rien n’a été fait.",
  ],
  "error.stale": ["The game has moved on.", "La partie a avancé."],
  "error.undoTooLate": [
    "Too late: someone has played since. Nothing was taken back.",
    "Trop tard : quelqu’un a joué depuis. Rien n’a été annulé.",
  ],
  "error.too_large": ["This file is too large.", "Ce fichier est trop gros."],
  "error.bad_deck": ["This deck cannot be played yet.", "Ce jeu n’est pas encore jouable."],
  "error.not_a_save": [
    "This file is not a saved game.",
    "Ce fichier n’est pas une partie enregistrée.",
  ],
  "error.too_new": [
    "This game was saved by a newer version.",
    "Cette partie vient d’une version plus récente.",
  ],
  "error.needs_plugin": [
    "This game needs a rule that is not installed here, or that has changed since the game was saved.",
    "Cette partie a besoin d’une règle qui n’est pas installée ici, ou qui a changé depuis son enregistrement.",
  ],
  "error.needs_deck": [
    "This game was saved without its cards.",
    "Cette partie a été enregistrée sans ses cartes.",
  ],
  "error.by_hand": [
    "This game was played with a real die and real cards.",
    "Cette partie se joue avec un vrai dé et de vraies cartes.",
  ],
  "error.damaged": [
    "This saved game is damaged, or was edited.",
    "Cette partie enregistrée est abîmée, ou a été modifiée.",
  ],
  "option.bad": ["This rule cannot take that value.", "Cette règle n’accepte pas cette valeur."],
  "option.least": [
    "Use whole numbers, from {} up.",
    "Il faut des nombres entiers, à partir de {}.",
  ],
  "option.most": ["Use whole numbers, up to {}.", "Il faut des nombres entiers, jusqu’à {}."],
  "option.between": [
    "Use whole numbers, from {} to {}.",
    "Il faut des nombres entiers, de {} à {}.",
  ],
  resumed: [
    "A rule has changed since this game was saved. The game goes on from the start of its last turn, and earlier moves cannot be taken back.",
    "Une règle a changé depuis l’enregistrement. La partie reprend au début de son dernier tour, et les coups d’avant ne peuvent plus être annulés.",
  ],
  no: ["No", "Non"],
  close: ["Close", "Fermer"],

  whoPlays: ["Who is playing?", "Qui joue ?"],
  youngestFirst: ["The youngest goes first.", "Le plus jeune commence."],
  character: ["{}: change character", "{} : changer de personnage"],
  nameOf: ["Name of player {}", "Nom du joueur {}"],
  kindOf: ["Who plays {}", "Qui joue {}"],
  remove: ["Remove {}", "Retirer {}"],
  rowsKeepLinks: [
    "Each player keeps their link, even under a new name. For someone new, add a player.",
    "Chacun garde son lien, même s’il change de nom. Pour quelqu’un de nouveau, ajoute un joueur.",
  ],
  addPlayer: ["Add a player", "Ajouter un joueur"],
  person: ["A person", "Quelqu’un"],
  "bot.greedy": ["Keen robot", "Robot malin"],
  "bot.random": ["Silly robot", "Robot étourdi"],
  "bot.search": ["Clever robot", "Robot savant"],
  whichStory: ["Which story?", "Quelle histoire ?"],
  ownDeck: ["My own deck…", "Mon propre jeu…"],
  ownDeckHelp: [
    "Choose its file and its pictures together.",
    "Choisis son fichier et ses images en même temps.",
  ],
  readingFiles: ["Reading the files…", "On lit les fichiers…"],
  onlyPictures: [
    "Now choose the file that names these pictures.",
    "Choisis maintenant le fichier qui nomme ces images.",
  ],
  cardCount: ["{} cards", "{} cartes"],
  oneCard: ["1 card", "1 carte"],
  encoding: ["Encoding: {}", "Encodage : {}"],
  accentedLine: [
    "A line with accents (if they are wrong, save the file as UTF-8):",
    "Une ligne avec des accents (s’ils sont faux, enregistre le fichier en UTF-8) :",
  ],
  "noServer.needs_extra": [
    "This page cannot read an .ods file. In your spreadsheet, save it as .xlsx, and choose that.",
    "Cette page ne lit pas les fichiers .ods. Dans votre tableur, enregistrez-le en .xlsx, puis choisissez ce fichier.",
  ],
  "noServer.pictures_too_large": PICTURES_AS_FILES,
  "noServer.pictures_left_out": PICTURES_AS_FILES,
  sheet: ["A sheet to fill in", "Un tableau à remplir"],
  sheetName: ["my-deck", "mon-jeu"],
  print: ["Print the cards", "Imprimer les cartes"],
  readAloud: ["Read the cards aloud", "Lire les cartes à voix haute"],
  otherRules: ["Other rules", "Autres règles"],
  houseRules: ["House rules", "Règles maison"],
  raceOnly: [
    "Skip the story and go straight to the race.",
    "Passer l’histoire et faire la course.",
  ],
  start: ["Let’s play!", "On joue !"],
  backToGame: ["Back to the game", "Revenir à la partie"],

  menu: ["Menu", "Menu"],
  story: ["The story", "L’histoire"],
  newGame: ["New game", "Nouvelle partie"],
  undo: ["Take back a move", "Annuler un coup"],
  undoOf: ["Take back {}’s move?", "{} vient de jouer. Annuler son coup ?"],
  yesUndo: ["Yes, take it back", "Oui, l’annuler"],
  undone: ["A move was taken back.", "Un coup a été annulé."],
  undoHandOver: ["Give {} the seat back?", "Rendre sa place à {} ?"],
  undoHandOverHelp: [
    "All that was played since the robot took over is taken back.",
    "Tout ce qui a été joué depuis l’arrivée du robot sera annulé.",
  ],
  yesUndoHandOver: ["Yes, give it back", "Oui, la rendre"],
  handOverUndone: [
    "{} is back, and the robot’s moves were taken back.",
    "{} reprend sa place, et les coups du robot sont annulés.",
  ],
  nothingToUndo: ["There is nothing to take back.", "Il n’y a rien à annuler."],
  replace: ["Leave the game under way?", "Quitter la partie en cours ?"],
  replaceHelp: [
    "It will be lost unless you save it.",
    "Elle sera perdue si tu ne l’enregistres pas.",
  ],
  yesReplace: ["Yes, leave it", "Oui, la quitter"],
  saving: [
    "It will be saved as soon as the table answers.",
    "Elle sera enregistrée dès que la table répond.",
  ],
  saved: ["The game is saved.", "La partie est enregistrée."],
  save: ["Save to a file", "Enregistrer la partie"],
  load: ["Open a saved game", "Ouvrir une partie"],
  invite: ["Invite players", "Inviter les joueurs"],
  inviteHelp: [
    "Send each player their own link, or let them play on this screen.",
    "Envoie à chacun son lien, ou fais-le jouer sur cet écran.",
  ],
  whoAreYou: ["Which player are you?", "Qui es-tu ?"],
  whoAreYouHelp: [
    "This screen will show that player’s cards.",
    "Cet écran montrera les cartes de ce joueur.",
  ],
  notPlaying: ["I’m not playing", "Je ne joue pas"],
  here: ["plays on this screen", "joue sur cet écran"],
  linkFor: ["Link for {}", "Lien pour {}"],
  newLink: ["New link", "Autre lien"],
  newLinkHelp: [
    "It will stop working, and this seat will get a new one.",
    "Il ne marchera plus, et cette place en aura un nouveau.",
  ],
  onlookers: ["Not playing, but can still watch", "Ne jouent pas, mais peuvent regarder"],
  removeLink: ["Remove", "Retirer"],
  removeLinkHelp: ["It will no longer open this table.", "Il n’ouvrira plus cette table."],
  actionFor: ["{}: {}", "{} : {}"],
  endLink: ["End {}’s link?", "{} : supprimer son lien ?"],
  yesEndLink: ["Yes, end it", "Oui, le supprimer"],
  copy: ["Copy", "Copier"],
  copied: ["Copied", "Copié"],
  qr: ["QR code", "Code QR"],
  scan: ["Point that player’s camera at it.", "Vise-le avec l’appareil photo de ce joueur."],
  loopback: [
    "These links work only on this computer. For a phone, start the server with --host 0.0.0.0, and open this page by the computer’s address on your network.",
    "Ces liens ne marchent que sur cet ordinateur. Pour un téléphone, lance le serveur avec --host 0.0.0.0, et ouvre cette page par l’adresse de l’ordinateur sur ton réseau.",
  ],
  host: ["the host", "l’hôte"],
  hostElsewhere: ["Host from another device…", "Mener la partie d’un autre appareil…"],
  otherTable: ["Go to my other table", "Aller à mon autre table"],
  hostLinkHelp: [
    "Keep this link to yourself: it opens every hand.",
    "Garde ce lien pour toi : il ouvre toutes les mains.",
  ],
  spectators: ["Spectators", "Spectateurs"],
  pace: ["Speed", "Vitesse"],
  "pace.slow": ["Slow", "Lente"],
  "pace.normal": ["Normal", "Normale"],
  "pace.fast": ["Fast", "Rapide"],
  "pace.instant": ["No pauses", "Sans pause"],

  players: ["Players", "Joueurs"],
  robot: ["Robot", "Robot"],
  away: ["Away", "Pas là"],
  isAway: ["{} is not at the table.", "{} n’est pas à la table."],
  toBot: ["Let a robot play for {}", "Remplacer {} par un robot"],
  onlyBots: ["Let the robots finish the game?", "Laisser les robots finir la partie ?"],
  onlyBotsHelp: [
    "Nobody else is playing, so they will play to the end. You can take this back from the menu.",
    "Personne d’autre ne joue, donc ils iront jusqu’au bout. Tu pourras l’annuler dans le menu.",
  ],
  onlyBotsGuestHelp: [
    "Nobody else is playing, so they will play to the end. Only the host can take this back.",
    "Personne d’autre ne joue, donc ils iront jusqu’au bout. Seul l’hôte pourra l’annuler.",
  ],
  yesOnlyBots: ["Yes, let them finish", "Oui, qu’ils finissent"],
  toPerson: ["Let {} play", "Laisser jouer {}"],
  othersMustAsk: [
    "The other players must ask for it too.",
    "Les autres doivent le demander aussi.",
  ],
  robotPlaysForYou: [
    "A robot is playing for you. The host can give you your seat back.",
    "Un robot joue pour toi. L’hôte peut te rendre ta place.",
  ],
  robotHasYourSeat: ["A robot is playing for you.", "Un robot joue pour toi."],
  takeSeatBack: ["Take my seat back", "Reprendre ma place"],
  playsHere: ["{} plays on this screen", "{} joue sur cet écran"],
  sharedScreen: ["Shared screen", "Écran partagé"],
  youAreOut: ["You are out of this game.", "Tu es hors jeu."],
  youAreAllOut: ["You are out of this game.", "Vous êtes hors jeu."],
  screenOf: ["{}’s screen", "Écran : {}"],
  sharedBy: ["Shared by {}", "Écran partagé : {}"],
  watching: ["Watching", "On regarde"],
  watchingAs: ["{} is watching this game", "{} regarde cette partie"],
  out: ["Out", "Hors jeu"],
  order: ["Order of play", "Ordre du jeu"],
  winner: ["Won", "A gagné"],
  inHand: ["Cards in hand", "Cartes en main"],
  parries: ["Jokers for the race", "Jokers pour la course"],
  skips: ["Turns to miss", "Tours à passer"],
  storyWinner: ["Won the story", "A gagné l’histoire"],
  pile: ["Cards in the pile", "Cartes dans la pioche"],
  hand: ["Your cards", "Tes cartes"],
  card: ["Card {}", "Carte {}"],
  joker: ["Joker", "Joker"],
  board: ["The board", "Le plateau"],
  enlarge: ["Enlarge the board", "Agrandir le plateau"],
  next: ["Next", "Suite"],
  waitingFor: ["Waiting for {}…", "On attend {}…"],
  passTo: [
    "{}, it’s for you. No peeking, everyone else!",
    "{}, à toi. Les autres, on ne regarde pas !",
  ],
  itsMe: ["It’s me, {}!", "C’est moi, {} !"],
  hold: ["Press and hold", "Appuie sans lâcher"],
  holdOrNext: [
    "Hold this button, or use the next one.",
    "Appuie sans lâcher, ou utilise le bouton suivant.",
  ],
  withoutHold: ["Open without holding", "Ouvrir sans appui long"],
  pickCard: ["Pick a card to give.", "Choisis la carte à donner."],
  back: ["Back", "Retour"],
  hide: ["Hide", "Cacher"],
  show: ["My secrets", "Mes secrets"],
  forYouOnly: ["For your eyes only!", "Rien que pour toi !"],
  seen: ["I’ve seen it", "J’ai vu"],
  listen: ["Read it to me", "Lis-le-moi"],
  missingCard: ["A joker is keeping this place.", "Un joker garde cette place."],
  toBeContinued: ["To be continued…", "À suivre…"],
  theEnd: ["The end", "Fin"],
  playAgain: ["Play again", "Rejouer"],

  "🦊": ["Fox", "Renard"],
  "🦉": ["Owl", "Hibou"],
  "🐰": ["Rabbit", "Lapin"],
  "🐻": ["Bear", "Ours"],
  "🐼": ["Panda", "Panda"],
  "🐯": ["Tiger", "Tigre"],
  "🐸": ["Frog", "Grenouille"],
  "🦄": ["Unicorn", "Licorne"],
  "🐧": ["Penguin", "Manchot"],
  "🐙": ["Octopus", "Pieuvre"],
};

export const CHARACTERS = Object.keys(WORDS).filter((key) =>
  /^\p{Extended_Pictographic}/u.test(key),
);

/** Whether a name is only its character's, in either language. */
export const isNameOf = (character, name) => WORDS[character].includes(name);

// A browser's tag may be odd, such as `FR_ca` or `C`, and `frr` is Frisian.
export let language = /^fr(?![a-z])/i.test(recall("language", navigator.language)) ? "fr" : "en";

export function switchLanguage() {
  language = language === "fr" ? "en" : "fr";
  remember("language", language);
}

/** The words for a key, with a value in place of each `{}`; undefined if there are none. */
export const t = (key, ...values) =>
  WORDS[key]?.[language === "fr" ? 1 : 0]
    .replace(/ (?=[!?:])/g, "\u00a0") // No line may start with French punctuation.
    .replaceAll("{}", () => values.shift());
