# PyInstaller's recipe for Linux, Windows and macOS. build.py runs it, and passes a folder that holds the
# icons and the notices.

import sys
from pathlib import Path, PurePath

from PyInstaller.utils.hooks import collect_data_files

sys.path.insert(0, SPECPATH)

import contents
from project import PACKAGING, ROOT, VERSION, modules

prepared = Path(sys.argv[1])

analysis = Analysis(
    [str(PACKAGING / "entry.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*modules(), "fonticon_fa6", *contents.compiled_imports()],
    excludes=contents.excluded_modules(),
    # tracker/bundle.py looks for these beside the package.
    datas=[(ROOT / "resources", "resources"), (ROOT / "docs", "docs"), (prepared / "NOTICES.txt", ".")]
    + collect_data_files("chardet.models")
    + collect_data_files("fonticon_fa6", includes=["fonts/*Solid*"]),
)
if lost := set(modules()) - {name for name, _, _ in analysis.pure}:
    # Most are imported only when they are needed, so the app would start and fail later.
    sys.exit(f"PyInstaller left out {', '.join(sorted(lost))}")
if sys.platform == "linux":
    # A copy of the builder's X11, font or GTK libraries would not match the user's drivers and settings.
    analysis.exclude_system_libraries()
files = [entry for entry in analysis.binaries + analysis.datas if contents.is_wanted(PurePath(entry[0]))]
archive = PYZ(analysis.pure)


def program(name, **options):
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, **options)


if sys.platform == "win32":
    # A Windows program either always has a console or never has standard streams, so there are two.
    # Their names must differ by more than case.
    icon = str(prepared / "sawbones.ico")
    programs = [program("Sawbones", console=False, icon=icon), program("sawbones-cli", icon=icon)]
else:
    # On macOS a windowed program still has its streams when it is started from a terminal.
    programs = [program("sawbones", console=sys.platform != "darwin")]
folder = COLLECT(*programs, files, name="sawbones")

if sys.platform == "darwin":
    campaign_type = "app.sawbones.campaign"
    BUNDLE(
        folder,
        name="Sawbones.app",
        icon=str(prepared / "sawbones.icns"),
        bundle_identifier="app.sawbones",
        version=VERSION,
        info_plist={
            "LSMinimumSystemVersion": "14.4",  # as Qt 6.12 needs
            "NSPrincipalClass": "NSApplication",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Sawbones campaign",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [campaign_type],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": campaign_type,
                    "UTTypeDescription": "Sawbones campaign",
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["sawbones"]},
                }
            ],
        },
    )
