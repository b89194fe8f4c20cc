//! The header is generated from the source. `SETROGRADE_WRITE_HEADER=1 cargo test -p setrograde-c` writes it again.

const PREFACE: &str = "\
/* setrograde: probing endgame tables. Generated from bindings/c/src; do not edit.
 *
 * Every call but sg_close may be made from any number of threads at once, on one sg_tablebase. A pointer must be valid for
 * what the call reads or writes; a null one gives SG_BAD_INPUT. Results are written only on SG_OK. */";

#[test]
fn the_header_matches_the_source() {
    let mut config = cbindgen::Config::default();
    (config.language, config.cpp_compat, config.usize_is_size_t) = (cbindgen::Language::C, true, true);
    (config.header, config.include_guard) = (Some(PREFACE.into()), Some("SETROGRADE_H".into()));
    (config.documentation_style, config.line_length) = (cbindgen::DocumentationStyle::C99, 120);
    let (source, mut header) = (concat!(env!("CARGO_MANIFEST_DIR"), "/src/lib.rs"), Vec::new());
    cbindgen::Builder::new().with_config(config).with_src(source).generate().unwrap().write(&mut header);
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/include/setrograde.h");
    if std::env::var_os("SETROGRADE_WRITE_HEADER").is_some() {
        std::fs::write(path, &header).unwrap();
    }
    assert!(std::fs::read(path).unwrap() == header, "set SETROGRADE_WRITE_HEADER=1 and run this test again");
}
