fn main() {
    // A release build embeds these folders, and must notice files that are added to them.
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        ["assets", "fonts", "scripts", "shaders"]
            .iter()
            .for_each(|folder| println!("cargo::rerun-if-changed={folder}"));
    }
    println!("cargo::rerun-if-changed=build.rs");
}
