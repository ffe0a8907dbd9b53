#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| inarow_fuzz::boards("id,a,b,c,d,e,f,g,h,i\n", data));
