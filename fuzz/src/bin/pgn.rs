#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| inarow_fuzz::games("", "[Black \"a\"]\n", data));
