fn main() {
    // A release build embeds these folders, and must notice files that are added to them.
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        ["assets", "fonts", "scripts", "shaders"]
            .iter()
            .for_each(|folder| println!("cargo::rerun-if-changed={folder}"));
    }
    // Homebrew's folder on Apple silicon is not one that the linker searches.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "macos") {
        println!("cargo::rustc-link-search=/opt/homebrew/lib");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
