#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| inarow_fuzz::games("1_2_3_1.psq", "", data));
