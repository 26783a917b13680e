//! These folders are embedded, so a new file in one must rebuild the crate.

fn main() {
    for folder in ["migrations", "src/eval/scripts", "src/i18n", "src/web/ui/assets"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
