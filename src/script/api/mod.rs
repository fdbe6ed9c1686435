//! The script API, a file for each topic. A binding converts values and calls the world.

mod cameras;
mod colors;
mod curves;
mod entities;
mod fields;
mod game;
mod hud;
mod input;
mod lights;
mod materials;
mod models;
mod numbers;
mod particles;
mod rotations;
mod saves;
mod settings;
mod shaders;
mod shapes;
mod textures;
mod vectors;
mod volumes;

pub use entities::Blueprint;
pub use settings::Setting;

use super::Api;

pub fn declare(api: &mut Api) {
    let topics: [(&str, fn(&mut Api)); 20] = [
        ("Game", game::declare),
        ("Saves", saves::declare),
        ("Input", input::declare),
        ("Entities", entities::declare),
        ("Shapes", shapes::declare),
        ("Models", models::declare),
        ("Materials", materials::declare),
        ("Textures", textures::declare),
        ("Lights", lights::declare),
        ("Cameras", cameras::declare),
        ("Sky and settings", settings::declare),
        ("Particles", particles::declare),
        ("Shaders", shaders::declare),
        ("HUD", hud::declare),
        ("Spheres, boxes, planes and rays", volumes::declare),
        ("Numbers", numbers::declare),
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
