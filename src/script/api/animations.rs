//! The animations, bones and morph targets of glTF models.

use rhai::ImmutableString;

use crate::assets::Model;
use crate::assets::skeleton::Skeleton;
use crate::base::Amount;
use crate::script::{Api, Live, Options, ok};
use crate::world::{Entity, Playback, World};

const USUAL_FADE: Amount = Amount(0.2);

fn names(model: &Model, list: impl Fn(&Skeleton) -> Vec<&str>) -> Vec<String> {
    let mut seen = rustc_hash::FxHashSet::default();
    let all = model.geometry.skeleton.iter().flat_map(|(skeleton, _)| list(skeleton));
    all.filter(|name| seen.insert(*name)).map(str::to_owned).collect()
}

pub fn declare(api: &mut Api) {
    api.read_only("model.animations", "The names of its animations.", "puppet.shape.animations", |_, model: Model| {
        names(&model, |skeleton| skeleton.animations.iter().map(|animation| &*animation.name).collect())
    });
    api.read_only("model.bones", "The names of its bones and other nodes.", "puppet.shape.bones", |_, model: Model| {
        names(&model, |skeleton| skeleton.nodes.iter().map(|node| &*node.name).collect())
    });
    api.read_only("model.morphs", "The names of its morph targets.", "puppet.shape.morphs", |_, model: Model| {
        names(&model, |skeleton| skeleton.morphs.iter().map(|(name, _)| &**name).collect())
    });
    api.function(
        "model.duration(animation)",
        "How many seconds an animation lasts.",
        r#"puppet.shape.duration("walk")"#,
        |model: Model, name: ImmutableString| {
            let skeleton = model.geometry.skeleton.clone().unwrap_or_default().0;
            skeleton.animation(&name).map(|animation| animation.seconds)
        },
    );
    api.function(
        "entity.animate(animation, options?)",
        "Fades to an animation or, with `()`, to rest. Asking for the one that is playing does not start it again. \
         Options: `looping` (true), `speed` (1) and `fade` (0.2 s).",
        r#"puppet.animate("wave", #{ looping: false })"#,
        |live: &mut Live, entity: Entity, name: Option<ImmutableString>, mut options: Options| {
            let wanted = Playback {
                animation: name.map(|name| name.as_str().into()),
                looping: options.or("looping", true)?,
                speed: options.or("speed", 1.0)?,
                fade: options.or("fade", USUAL_FADE)?,
                ..Playback::default()
            };
            live.world.animate(entity, options.finish(wanted)?)
        },
    );
    api.read_only(
        "entity.animation",
        "The one that is playing, or `()`. One that does not loop ends, and holds its last pose.",
        "puppet.animation",
        |world, entity: Entity| ok(world.animation(entity)?.map(|(name, _)| name.to_string())),
    );
    api.property(
        "entity.animation_time",
        "The seconds into it, or 0.",
        r#"puppet.animate("walk"); puppet.animation_time = 0.5"#,
        |world, entity| ok(world.animation(entity)?.map_or(0.0, |(_, time)| time)),
        World::seek_animation,
    );
    api.function(
        "entity.morph(name, weight)",
        "Sets the weight of a morph target, usually from 0 to 1, or with `()` leaves it to the animation.",
        r#"puppet.morph("stout", 0.5)"#,
        |live: &mut Live, entity: Entity, name: ImmutableString, weight: Option<f64>| {
            live.world.set_morph(entity, &name, weight)
        },
    );
    api.function(
        "entity.bone(name)",
        "A child entity that follows a bone, to be the `parent` of a sword or a hat.",
        r#"e.parent = puppet.bone("right_hand")"#,
        |live: &mut Live, entity: Entity, name: ImmutableString| live.world.bone(entity, &name, live.origin()),
    );
}
