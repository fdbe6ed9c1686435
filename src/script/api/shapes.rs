//! Shapes made from numbers.

use glam::{DVec2, DVec3, Vec2, Vec3, dvec3};
use rhai::Dynamic;

use crate::assets::blocks::{self, BlockGrid};
use crate::assets::shapes::{self, Primitive};
use crate::assets::{MeshBuilder, Model, Vertex};
use crate::base::{Amount, Color, Positive, Result, bail, count};
use crate::script::{Api, Arg, Live, Options, ok};
use crate::world::{Bezier, Entity};

const MOST_SEGMENTS: usize = 1024;

fn segments(given: Option<i64>) -> Result<usize> {
    given.map_or(Ok(Primitive::SEGMENTS), |given| count("the number of segments", given, 3..=MOST_SEGMENTS))
}

/// The points, if at least `least` of them differ from the one before.
fn distinct<P: PartialEq>(mut points: Vec<P>, least: usize) -> Result<Vec<P>> {
    points.dedup();
    let closed = points.len() > 1 && points.first() == points.last();
    if points.len() - usize::from(closed) < least {
        bail!("this needs at least {least} different points");
    }
    Ok(points)
}

fn flat(points: &[DVec2], least: usize) -> Result<Vec<Vec2>> {
    distinct(points.iter().copied().map(DVec2::as_vec2).collect(), least)
}

pub fn declare(api: &mut Api) {
    solids(api);
    swept(api);
    grids(api);
    api.function(
        "mesh(description)",
        "A shape from `positions`, three to a counter-clockwise triangle unless there are `indices`. `normals`, `uvs` \
         and `colors` are optional, one for each position. Missing normals are smooth where faces meet at under 40°.",
        r#"mesh(#{ positions: [vec3(0, 0, 0), vec3(1, 0, 0), vec3(0, 1, 0)], colors: ["red", "lime", "blue"] })"#,
        raw_mesh,
    );
}

fn solids(api: &mut Api) {
    let sized = |live: &mut Live, primitive, size| live.primitives.sized(primitive, size);
    let cuboid =
        move |live: &mut Live, x: Positive, y: Positive, z: Positive| sized(live, Primitive::Cube, dvec3(*x, *y, *z));
    let plane = move |live: &mut Live, x: Positive, z: Positive| sized(live, Primitive::Plane, dvec3(*x, 1.0, *z));
    api.function(
        "cube(edge)",
        "A cube. Shapes are centred on the origin.",
        "cube(1)",
        move |live: &mut Live, edge: Positive| cuboid(live, edge, edge, edge),
    );
    api.function("cube(width, height, depth)", "A box.", "cube(4, 1, 0.2)", cuboid);
    api.function("plane(edge)", "A square that faces +Y.", "plane(20)", move |live: &mut Live, edge: Positive| {
        plane(live, edge, edge)
    });
    api.function("plane(width, depth)", "A rectangle that faces +Y.", "plane(20, 4)", plane);
    api.function(
        "quad(width, height)",
        "An upright rectangle that faces +Z.",
        "quad(2, 1)",
        move |live: &mut Live, x: Positive, y: Positive| sized(live, Primitive::Quad, dvec3(*x, *y, 1.0)),
    );
    api.function(
        "sphere(radius, segments?, rings?)",
        "A sphere, of 40 segments unless told, and half as many rings.",
        "sphere(0.5)",
        move |live: &mut Live, radius: Positive, around: Option<i64>, rings: Option<i64>| {
            let segments = segments(around)?;
            let rings = count("the number of rings", rings.unwrap_or(segments.div_ceil(2) as i64), 2..=MOST_SEGMENTS)?;
            ok(sized(live, Primitive::Sphere { segments, rings }, DVec3::splat(*radius)))
        },
    );
    let upright = move |kind: fn(usize) -> Primitive| {
        move |live: &mut Live, radius: Positive, height: Positive, around: Option<i64>| {
            ok(sized(live, kind(segments(around)?), dvec3(*radius, *height, *radius)))
        }
    };
    api.function(
        "cylinder(radius, height, segments?)",
        "A cylinder along Y.",
        "cylinder(0.5, 2)",
        upright(Primitive::Cylinder),
    );
    api.function(
        "cone(radius, height, segments?)",
        "A cone with its tip up.",
        "cone(0.5, 1)",
        upright(Primitive::Cone),
    );
    api.function(
        "disk(radius, segments?)",
        "A disk that faces +Y.",
        "disk(2)",
        move |live: &mut Live, radius: Positive, around: Option<i64>| {
            ok(sized(live, Primitive::Disk(segments(around)?), dvec3(*radius, 1.0, *radius)))
        },
    );
    let rounded = move |kind: fn(Positive) -> Primitive| {
        move |live: &mut Live, radius: Positive, other: Positive| {
            ok(sized(live, kind(Positive::new(*other / *radius)?), DVec3::splat(*radius)))
        }
    };
    api.function(
        "capsule(radius, height)",
        "A cylinder with round ends, `height` from tip to tip.",
        "capsule(0.4, 1.8)",
        move |live: &mut Live, radius: Positive, height: Positive| {
            if *height < 2.0 * *radius {
                bail!("a capsule's height must be at least twice its radius");
            }
            rounded(Primitive::Capsule)(live, radius, height)
        },
    );
    api.function(
        "torus(radius, tube_radius, segments?)",
        "A ring that lies flat. `radius` is to the middle of the tube.",
        "torus(1, 0.25)",
        move |live: &mut Live, radius: Positive, tube: Positive, around: Option<i64>| {
            let torus = Primitive::Torus(Positive::new(*tube / *radius)?, segments(around.or(Some(56)))?);
            ok(sized(live, torus, DVec3::splat(*radius)))
        },
    );
    api.function(
        "arch(radius, tube_radius)",
        "Half a torus, standing on y = 0 and facing Z. Textures run around it in x and along it in y.",
        "arch(2.25, 0.25)",
        rounded(Primitive::Arch),
    );
}

fn swept(api: &mut Api) {
    api.function(
        "lathe(profile, segments?)",
        "Spins an array of `vec2(radius, height)` about Y.",
        "lathe([vec2(0, 0), vec2(0.5, 0), vec2(0.2, 1)])",
        |profile: Vec<DVec2>, around: Option<i64>| {
            MeshBuilder::allow(4 * profile.len() * segments(around)?)?;
            if profile.iter().any(|point| point.x < 0.0) {
                bail!("a profile's x is a radius, and cannot be negative");
            }
            Ok(Model::from(shapes::lathe(&flat(&profile, 2)?, segments(around)?)))
        },
    );
    api.function(
        "extrusion(outline, depth)",
        "Thickens an outline of vec2, which may be concave, along Z. A depth of 0 gives one face, towards +Z.",
        "extrusion([vec2(0, 0), vec2(1, 0), vec2(0, 1)], 0.2)",
        |outline: Vec<DVec2>, depth: Amount| shapes::extrusion(&flat(&outline, 3)?, depth.f32()).map(Model::from),
    );
    api.function(
        "slab(outline, height)",
        "The same, lying flat: the outline is of `vec2(x, z)`. A height of 0 gives one face, towards +Y.",
        "slab([vec2(0, 0), vec2(2, 0), vec2(0, -1)], 0.2)",
        |outline: Vec<DVec2>, height: Amount| shapes::slab(&flat(&outline, 3)?, height.f32()).map(Model::from),
    );
    api.function(
        "tube(path, radius, segments?)",
        "A pipe along a Bézier or an array of points. Textures run around it in x and along it in y.",
        "tube(curve, 0.1)",
        |mut path: Dynamic, radius: Positive, around: Option<i64>| {
            let curve = path.read_lock::<Bezier>().map(|curve| curve.points(49));
            let points =
                curve.map_or_else(|| Vec::from_script(&mut path).map_err(|error| error.for_value("path")), Ok)?;
            let sides = segments(around.or(Some(16)))?;
            MeshBuilder::allow(2 * points.len() * sides)?;
            let points = distinct(points.iter().copied().map(DVec3::as_vec3).collect(), 2)?;
            ok(Model::from(shapes::tube(&points, radius.f32(), sides)))
        },
    );
}

fn grids(api: &mut Api) {
    api.function(
        "height_field(rows, spacing)",
        "Smooth ground from rows of heights, `spacing` apart. The first row is the far (-Z) edge.",
        "height_field([[0, 1], [0, 0.5]], 2)",
        |rows: Vec<Vec<f64>>, spacing: Positive| shapes::height_field(&rows, spacing.f32()).map(Model::from),
    );
    api.function(
        "blocks(rows)",
        "Columns of unit blocks from a grid, or rows of whole heights. Column c of row r fills x from c to c + 1 and z from r to \
         r + 1. Hidden faces, and the underside, are left out.",
        "blocks([[3, 3, 3], [3, 1, 3]])",
        |rows: Vec<Vec<i64>>| blocks::build(&rows).map(Model::from),
    );
    api.also("blocks", |grid: crate::world::Grid| blocks::build(&grid.rows()).map(Model::from));
    api.function(
        "entity.height_at(column, row)",
        "The height of a column of `blocks`; 0 outside the grid.",
        "spawn(blocks([[2]])).height_at(0, 0)",
        |live: &mut Live, entity: Entity, column: i64, row: i64| {
            ok(i64::from(BlockGrid::of(&live.world.required_model(entity)?.geometry)?.height(column, row)))
        },
    );
    api.function(
        "entity.set_height(column, row, height)",
        "Changes a column of `blocks`, rebuilding only the 16×16 tile around it.",
        "spawn(blocks([[2]])).set_height(0, 0, 5)",
        |live: &mut Live, entity: Entity, column: i64, row: i64, height: i64| {
            let edited = blocks::with_height(&live.world.required_model(entity)?.geometry, column, row, height)?;
            live.world.set_model(entity, Some(edited.into()))
        },
    );
}

fn raw_mesh(mut given: Options) -> Result<Model> {
    let positions: Vec<DVec3> = given.or("positions", Vec::new())?;
    let normals: Vec<DVec3> = given.or("normals", Vec::new())?;
    let uvs: Vec<DVec2> = given.or("uvs", Vec::new())?;
    let colors: Vec<Color> = given.or("colors", Vec::new())?;
    let indices: Vec<i64> = given.get("indices")?.unwrap_or_else(|| (0..positions.len() as i64).collect());
    given.finish(())?;
    for (name, length) in [("normals", normals.len()), ("uvs", uvs.len()), ("colors", colors.len())] {
        if length != 0 && length != positions.len() {
            bail!("there are {} `positions` but {length} `{name}`", positions.len());
        }
    }
    if positions.is_empty() || indices.is_empty() || !indices.len().is_multiple_of(3) {
        bail!("a mesh needs `positions`, and three corners for each triangle, but has {} corners", indices.len());
    }
    let vertex = |(i, pos): (usize, &DVec3)| Vertex {
        pos: pos.as_vec3(),
        normal: normals.get(i).map_or(Vec3::Y, |normal| normal.as_vec3().normalize_or(Vec3::Y)),
        uv: uvs.get(i).copied().map_or(Vec2::ZERO, DVec2::as_vec2),
    };
    let index = |index: &i64| Ok(count("an index", *index, 0..=positions.len() - 1)? as u32);
    let mesh = MeshBuilder {
        vertices: positions.iter().enumerate().map(vertex).collect(),
        colors: colors.iter().map(|color| color.linear().to_array()).collect(),
        indices: indices.iter().map(index).collect::<Result<_>>()?,
    };
    Ok(if normals.is_empty() { mesh.with_computed_normals(MeshBuilder::CREASE) } else { mesh }.into())
}
