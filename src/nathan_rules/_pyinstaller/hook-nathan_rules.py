"""What a frozen program needs and no import shows: our data, and every installed plugin.

A plugin is found through its package's metadata, so that is copied with its modules and its data.
"""

from importlib.metadata import entry_points

from PyInstaller.utils.hooks import (
    collect_data_files,
    collect_entry_point,
    collect_submodules,
    copy_metadata,
    is_package,
)

from nathan_rules._core.plugins.hookspecs import PROJECT

datas, hiddenimports = collect_entry_point(PROJECT)
datas += collect_data_files("nathan_rules") + copy_metadata("nathan-rules")
# From the `ods` extra. It reads its version and its templates when imported.
if is_package("odfdo"):
    datas += collect_data_files("odfdo") + copy_metadata("odfdo")
for package in sorted({point.module.partition(".")[0] for point in entry_points(group=PROJECT)}):
    if is_package(package):
        datas += collect_data_files(package)
        hiddenimports += collect_submodules(package)
