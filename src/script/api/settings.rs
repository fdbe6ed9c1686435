//! The sky, ambient light, fog, graphics options and the window.

use std::marker::PhantomData;

use rhai::Dynamic;

use super::fields::{Fields, fields};
use crate::base::{Positive, Result};
use crate::script::Api;
use crate::world::{Ambient, Audio, Fog, Gamepads, Graphics, PhysicsSettings, Sky, Window, World};

/// What a script holds for one group of settings.
#[derive(Clone, Default, PartialEq)]
pub struct Setting<T>(PhantomData<T>);

macro_rules! groups {
    ($($name:ident: $type:ty, $description:literal, $example:literal;)*) => {
        $(impl Fields for $type {
            type Handle = Setting<Self>;

            fn read<R>(world: &World, _: Self::Handle, read: impl FnOnce(&Self) -> R) -> Result<R> {
                Ok(read(&world.settings.$name))
            }

            fn write(world: &mut World, _: Self::Handle, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
                write(&mut world.settings_mut().$name)
            }
        })*

        fn variables(api: &mut Api) {
            $(api.variable(stringify!($name), $description, $example, Dynamic::from(Setting::<$type>(PhantomData)));)*
        }
    };
}

groups! {
    sky: Sky, "What lies behind everything.", "sky.visible = false";
    ambient: Ambient, "The light that comes from all around.", "ambient.intensity = 0";
    fog: Fog, "Haze that hides what is far away.", "fog.end = 60";
    graphics: Graphics, "How the scene is drawn.", "graphics.wireframe = true";
    physics: PhysicsSettings, "Gravity and the pace of time.", "physics.gravity.y = -20";
    audio: Audio, "All sound.", "audio.volume = 0.5";
    gamepads: Gamepads, "How sticks and triggers are read.", "gamepads.dead_zone = 0.1";
    window: Window, "The game's window.", r#"window.title = "Garden""#;
}

pub fn declare(api: &mut Api) {
    variables(api);
    fields! { api, Sky, "sky" as "sky":
        visible = "false", "False shows `background` instead.";
        top = r#""midnightblue""#, "The colour straight up.";
        horizon = r#""salmon""#, "The colour at the horizon.";
        ground = r#""black""#, "The colour below the horizon.";
        texture = r#"load_texture("builtin:assets/dusk.png")"#, "A cube map, or a panorama with -Z in its middle, in place of the colours.";
        background = r##""#1a1f29""##, "The plain colour shown when the sky is not visible.";
    }
    fields! { api, Ambient, "ambient" as "ambient":
        color = r#""white""#, "The colour of ambient light.";
        intensity = "0.1", "Multiplies the colour. 0 switches ambient light off.";
        below = "1", "The share that reaches faces that point down. 1 gives the textbook's even ambient term.";
    }
    fields! { api, Fog, "fog" as "fog":
        end = "80", "The distance at which nothing shows through, or `()` for no fog.";
        start = "20", "The distance at which it begins.";
        color = r#""gray""#, "`()` matches the sky's horizon, or the background.";
    }
    fields! { api, Graphics, "graphics" as "graphics":
        shadows = r#""planar""#, "`soft` (shadow maps), `planar` (the sun's shadows, flattened onto level ground, which dim lamplight there too) or `off`.";
        shadow_distance = "50", "How far from the camera the sun's soft shadows reach: 160 unless set.";
        shadow_floor = "-1", "The height of the ground for planar shadows.";
        wireframe = "true", "Draws everything as edges.";
        anisotropic = "true", "Keeps textures sharp at a slant. `()` means on, except on a software renderer.";
    }
    api.field(
        [
            "graphics.msaa",
            "graphics.msaa = 1",
            "Samples for each pixel: 1 (off), 2, 4, 8 or 16. `()` means 4, or 1 while playing on a software renderer.",
        ],
        |graphics: &Graphics| graphics.msaa.map(i64::from),
        |graphics, samples| samples.map(Graphics::checked_msaa).transpose().map(|samples| graphics.msaa = samples),
    );
    fields! { api, PhysicsSettings, "physics" as "physics":
        gravity = "vec3(0, -1.6, 0)", "(0, -9.81, 0) unless set. Characters feel only its y.";
        time_scale (check PhysicsSettings::checked_time_scale) = "0.25", "Multiplies `dt` and the pace of motion, physics, particles and timers, from the next step. At 0 they pause, while `update` and `draw` still run.";
    }
    fields! { api, Audio, "audio" as "audio":
        volume = "0", "Multiplies the volume of every sound.";
    }
    fields! { api, Gamepads, "gamepads" as "gamepads":
        dead_zone = "0.3", "How far a stick or trigger moves before it reads above 0: 0.2 unless set.";
    }
    fields! { api, Window, "window" as "window":
        title = r#""Garden""#, "The text in the title bar. `()` uses the game's name.";
        fullscreen = "true", "Whether it fills the screen. F11 switches too.";
        capture_mouse = "true", "Hides the pointer and keeps it in the window; `mouse_delta` still moves.";
    }
    api.field(
        [
            "window.layout",
            "window.layout = vec2(660, 540)",
            "The smallest window that the lengths given to `px` need: 1280 by 720 unless set.",
        ],
        |window: &Window| window.layout,
        |window, size: glam::DVec2| Positive::new(size.min_element()).map(|_| window.layout = size),
    );
}
