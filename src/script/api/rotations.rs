//! Quaternions and matrices.

use glam::dcamera::rh::{proj::opengl, view};
use glam::{DMat4, DQuat, DVec3, EulerRot};

use crate::base::{Positive, Result, bail, count, fault};
use crate::script::convert::Splat;
use crate::script::{Api, ok};
use crate::world::{Lens, unit};

fn finite(matrix: DMat4, cause: &str) -> Result<DMat4> {
    Some(matrix).filter(DMat4::is_finite).ok_or_else(|| fault!("{cause}"))
}

pub fn declare(api: &mut Api) {
    quaternions(api);
    matrices(api);
    projections(api);
}

fn quaternions(api: &mut Api) {
    api.function(
        "quat()",
        "No rotation. `a * b` is b followed by a, and `q * v` turns a vector.",
        "quat() * v",
        || DQuat::IDENTITY,
    );
    api.function(
        "quat(axis, angle)",
        "A rotation about an axis.",
        "quat(vec3(0, 1, 0), deg(90)) * v",
        |axis: DVec3, angle: f64| ok(DQuat::from_axis_angle(unit(axis)?, angle)),
    );
    api.function(
        "quat(yaw, pitch, roll)",
        "The rotation of an entity with these angles.",
        "quat(1, 0.5, 0)",
        |yaw: f64, pitch: f64, roll: f64| DQuat::from_euler(EulerRot::YXZ, yaw, pitch, roll),
    );
    api.function(
        "quat(x, y, z, w)",
        "From its components, normalised.",
        "quat(0, 1, 0, 1)",
        |x: f64, y: f64, z: f64, w: f64| {
            glam::dvec4(x, y, z, w)
                .try_normalize()
                .map(DQuat::from_vec4)
                .ok_or_else(|| fault!("a quaternion cannot be all zero"))
        },
    );
    api.function(
        "quat_between(from, to)",
        "The shortest rotation from one direction to another.",
        "quat_between(e.up, v)",
        |from: DVec3, to: DVec3| ok(DQuat::from_rotation_arc(unit(from)?, unit(to)?)),
    );
    api.read_only("quat.x", "A component.", "e.rotation.x", |_, q: DQuat| q.x);
    api.read_only("quat.y", "A component.", "e.rotation.y", |_, q: DQuat| q.y);
    api.read_only("quat.z", "A component.", "e.rotation.z", |_, q: DQuat| q.z);
    api.read_only("quat.w", "The cosine of half its angle.", "e.rotation.w", |_, q: DQuat| q.w);
    api.function("quat.inverse()", "The rotation that undoes it.", "e.rotation.inverse()", DQuat::inverse);
    api.function(
        "quat.slerp(other, t)",
        "The rotation `t` of the way to another.",
        "quat().slerp(e.rotation, 0.5)",
        DQuat::slerp,
    );
    api.function(
        "quat.angle_to(other)",
        "The angle between two rotations.",
        "quat().angle_to(e.rotation)",
        DQuat::angle_between,
    );
    api.also("*", |a: DQuat, b: DQuat| (a * b).normalize());
    api.also("*", |q: DQuat, v: DVec3| q * v);
}

fn matrices(api: &mut Api) {
    api.function(
        "mat4()",
        "The identity. `a * b` is b followed by a, and `m * v` transforms a point, dividing by w.",
        "mat4() * v",
        || DMat4::IDENTITY,
    );
    api.function(
        "mat4(numbers)",
        "From 16 numbers, row by row, as on paper.",
        "mat4([1, 0.5, 0, 0,  0, 1, 0, 0,  0, 0, 1, 0,  0, 0, 0, 1])",
        |numbers: Vec<f64>| {
            if numbers.len() != 16 {
                bail!("a matrix has 16 numbers, but got {}", numbers.len());
            }
            Ok(DMat4::from_cols_slice(&numbers).transpose())
        },
    );
    api.function("translation(offset)", "A matrix that moves.", "translation(v)", DMat4::from_translation);
    api.function(
        "scaling(factor)",
        "A matrix that scales, by a vec3 or one number.",
        "scaling(2)",
        |Splat(by): Splat<DVec3>| DMat4::from_scale(by),
    );
    api.function("rotation(quaternion)", "A matrix that turns.", "rotation(quat(v, 1))", DMat4::from_quat);
    api.function("rotation_x(angle)", "A matrix that turns about X.", "rotation_x(deg(-90))", DMat4::from_rotation_x);
    api.function("rotation_y(angle)", "A matrix that turns about Y.", "rotation_y(deg(90))", DMat4::from_rotation_y);
    api.function("rotation_z(angle)", "A matrix that turns about Z.", "rotation_z(deg(90))", DMat4::from_rotation_z);
    api.function("mat4.inverse()", "The matrix that undoes it.", "scaling(2).inverse()", |m: DMat4| {
        finite(m.inverse(), "this matrix has no inverse")
    });
    api.function("mat4.transpose()", "With rows for columns.", "translation(v).transpose()", |m: DMat4| m.transpose());
    api.function("mat4.determinant()", "How it scales volumes.", "scaling(2).determinant()", |m: DMat4| {
        m.determinant()
    });
    api.function(
        "mat4.at(row, column)",
        "One number, counting from 0.",
        "translation(v).at(0, 3)",
        |m: DMat4, row: i64, column: i64| ok(m.col(count("the column", column, 0..=3)?)[count("the row", row, 0..=3)?]),
    );
    api.function(
        "mat4.transform_direction(direction)",
        "Transforms without moving.",
        "e.world_matrix.transform_direction(v)",
        |m: DMat4, v: DVec3| (m * v.extend(0.0)).truncate(),
    );
    api.also("*", |a: DMat4, b: DMat4| a * b);
    api.also("*", |m: DMat4, point: DVec3| m.project_point3(point));
}

fn projections(api: &mut Api) {
    api.function(
        "look_at(eye, center, up)",
        "A view matrix.",
        "look_at(v, vec3(0, 0, 0), vec3(0, 1, 0))",
        |eye: DVec3, center: DVec3, up: DVec3| {
            finite(
                view::look_at_mat4(eye, center, unit(up)?),
                "`eye` must differ from `center`, and not lie along `up` from it",
            )
        },
    );
    api.function(
        "perspective(fov, aspect, near, far)",
        "A projection matrix, to OpenGL's clip space.",
        "perspective(deg(60), 16.0 / 9, 0.1, 100)",
        |fov: f64, aspect: Positive, near: Positive, far: Positive| {
            finite(opengl::perspective(Lens::checked_fov(fov)?, *aspect, *near, *far), "`near` and `far` must differ")
        },
    );
    let volume = |make: fn(f64, f64, f64, f64, f64, f64) -> DMat4| {
        move |left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64| {
            let matrix = make(left, right, bottom, top, near, far);
            finite(matrix.inverse(), "opposite sides of the view must differ, and a frustum's `near` cannot be 0")
                .map(|_| matrix)
        }
    };
    api.function(
        "orthographic(left, right, bottom, top, near, far)",
        "A projection matrix with no perspective.",
        "orthographic(-8, 8, -4.5, 4.5, 0.1, 100)",
        volume(opengl::orthographic),
    );
    api.function(
        "frustum(left, right, bottom, top, near, far)",
        "A perspective matrix from the sides of its near plane.",
        "frustum(-0.16, 0.16, -0.09, 0.09, 0.1, 100)",
        volume(opengl::frustum),
    );
}
