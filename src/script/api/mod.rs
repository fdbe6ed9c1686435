//! The script API, a file for each topic. A binding converts values and calls the world.

mod animations;
mod arrays;
mod cameras;
mod chance;
mod colors;
mod crowds;
mod curves;
mod entities;
mod fields;
mod game;
mod grids;
mod growth;
mod hud;
mod input;
mod lights;
mod materials;
mod models;
mod nesting;
mod numbers;
mod particles;
mod physics;
mod queries;
mod rigs;
mod rotations;
mod saves;
mod settings;
mod shaders;
mod shapes;
mod sounds;
mod tables;
mod textures;
mod timers;
mod vectors;
mod volumes;

pub use entities::Blueprint;
pub use settings::Setting;

use super::Api;

type Topic = fn(&mut Api);

pub fn declare(api: &mut Api) {
    arrays::register(api.engine);
    growth::register(api.engine);
    nesting::register(api.engine);
    let topics: &[(&str, Topic)] = &[
        ("Game", game::declare),
        ("Timers, tweens and sequences", timers::declare),
        ("Chance and noise", chance::declare),
        ("Saves and files", saves::declare),
        ("Saves and files", tables::declare),
        ("Input", input::declare),
        ("Entities", entities::declare),
        ("Crowds", crowds::declare),
        ("Shapes", shapes::declare),
        ("Models", models::declare),
        ("Animation", animations::declare),
        ("Materials", materials::declare),
        ("Textures", textures::declare),
        ("Lights", lights::declare),
        ("Cameras", cameras::declare),
        ("Rigs", rigs::declare),
        ("Physics", physics::declare),
        ("Rays, casts and overlaps", queries::declare),
        ("Sound", sounds::declare),
        ("Sky and settings", settings::declare),
        ("Particles", particles::declare),
        ("Shaders", shaders::declare),
        ("HUD", hud::declare),
        ("Spheres, boxes, planes and rays", volumes::declare),
        ("Grids", grids::declare),
        ("Numbers", numbers::declare),
        ("Arrays", arrays::declare),
        ("Vectors", vectors::declare),
        ("Quaternions and matrices", rotations::declare),
        ("Colours", colors::declare),
        ("Curves and easing", curves::declare),
    ];
    for (topic, declare) in topics {
        api.topic = topic;
        declare(api);
    }
}
