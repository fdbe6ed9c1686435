"""Regenerates Sandlot's textures, skies, models and sound: python3 assets/source/make.py"""

import sys
from pathlib import Path

sys.dont_write_bytecode = True  # Set before the imports below, so they leave no cache behind.

import chime
import pistol
import puppet
import sky
import sprites
import target
import textures

ROOT = Path(__file__).resolve().parents[2]


def main() -> None:
    assets = ROOT / "assets"
    for name, surface in (("cobbles", textures.cobbles()), ("bricks", textures.bricks())):
        surface.colour.save(assets / f"{name}.png")
        surface.normals.save(assets / f"{name}_normal.png")

    sprites.leaf().save(assets / "leaf.png")
    sprites.puff().save(assets / "puff.png")
    sprites.emblem().save(ROOT / "scripts" / "maze" / "emblem.png")

    textures.clouds().save(ROOT / "scripts" / "circuits" / "clouds.png")

    panorama = sky.panorama()
    panorama.save(assets / "dusk.png")
    sky.mirror_ball(panorama).save(assets / "dusk_ball.png")
    for name in sky.CUBE_FACES:
        sky.cube_face(panorama, name).save(assets / "dusk" / f"{name}.png")

    chime.save(assets / "chime.wav")
    puppet.save(assets / "puppet.glb")

    models = ROOT / "scripts" / "chase" / "models"
    target.build().save(models / "target.obj")
    pistol.build().save(models / "pistol.obj")


if __name__ == "__main__":
    main()
