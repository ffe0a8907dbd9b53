#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| inarow_fuzz::games(
    "",
    r#"{"configuration":{"rows":6,"columns":7,"inarow":4},"steps":[[],[{"action":"#,
    data
));
