from windows_libraries import unmet

SYSTEM = {"kernel32.dll", "vcruntime140.dll"}


def test_a_library_is_met_by_the_app_or_by_windows_in_any_letter_case():
    imports = {
        "_ctypes.pyd": ["KERNEL32.dll", "FFI-8.dll", "api-ms-win-crt-heap-l1-1-0.dll"],
        "ffi-8.dll": [],
    }
    assert unmet(imports, SYSTEM.__contains__) == []


def test_one_that_is_nowhere_or_that_only_the_builder_has_is_named():
    imports = {"_ctypes.pyd": ["ffi-8.dll", "VCRUNTIME140.dll"]}
    assert unmet(imports, SYSTEM.__contains__) == [
        "_ctypes.pyd needs ffi-8.dll",
        "_ctypes.pyd needs VCRUNTIME140.dll",
    ]
