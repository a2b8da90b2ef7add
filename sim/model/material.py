"""The properties of one material."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from sim.base.units import Color, Fraction, Kelvin, Label, Name

INDESTRUCTIBLE = 1_000
"""The hardness of a material that nothing wears away."""


class Material(Struct, frozen=True, kw_only=True):
    kind: Literal["static", "powder", "liquid", "gas", "fire", "air"] = "static"
    about: Label = ""
    color: Color = "#a0a0a0"
    texture: Annotated[str, Meta(max_length=8 << 20)] = ""  # a pattern's name, or an image file in base64
    edge_color: Color | None = None
    grain: Fraction = 0.3
    opacity: Fraction = 1.0
    glow: Fraction = 0.0
    density: Annotated[float, Meta(gt=0, le=1_000)] = 1.0
    hardness: Annotated[float, Meta(ge=0, le=INDESTRUCTIBLE)] = 0.0
    friction: Annotated[float, Meta(ge=0, le=10)] = 0.7
    restitution: Fraction = 0.2
    modulus: Annotated[float, Meta(ge=0, le=10_000)] = 0.0  # in millions; 0 leaves it to the hardness
    breaking_strain: Annotated[float, Meta(ge=0.001, le=10)] = 0.04
    fibre_ratio: Annotated[float, Meta(ge=1, le=100)] = 1.0
    repose_degrees: Annotated[float, Meta(ge=5, le=85)] = 34.0
    cohesion: Fraction = 0.0
    porosity: Annotated[float, Meta(ge=0, le=0.9)] = 0.25  # the share of a cell of water that a grain can hold
    erodes_at: Annotated[float, Meta(ge=0, le=10_000)] = 0.0  # a current, in cells a second; 0 leaves it to the grain
    wears_to: Name | None = None
    edible: bool = False
    nest: bool = False
    flow_distance: Annotated[int, Meta(ge=0, le=16)] = 4
    dies_to: Name | None = None
    lethal_kelvin: Kelvin = 330.0
    grows: Name | None = None
    revives_to: Name | None = None
    magnet_tesla: Annotated[float, Meta(ge=0, le=10)] = 0.0
    north_degrees: Annotated[float, Meta(ge=-360, le=360)] = 0.0  # clockwise from straight up
    susceptibility: Annotated[float, Meta(ge=0, le=100_000)] = 0.0
    curie_kelvin: Annotated[float, Meta(gt=0, le=100_000)] = 1043.0
    blows: Annotated[float, Meta(ge=0, le=240)] = 0.0  # the speed to which it drives air, in cells a second
    blow_degrees: Annotated[float, Meta(ge=-360, le=360)] = 0.0  # clockwise from straight up

    temperature: Annotated[float, Meta(ge=0, le=100_000)] = 0.0  # of fresh matter, in kelvin; 0 for the ambient
    keeps_temperature: bool = False
    heat_capacity: Annotated[float, Meta(ge=0.1, le=10)] = 2.0  # a full cell's, in joules a kelvin
    conductivity: Annotated[float, Meta(ge=0, le=10)] = 0.05  # through one side, in joules a kelvin a tick
    latent_heat: Annotated[float, Meta(ge=0, le=2_000)] = 0.0  # what a cell holds over its coldest phase, in joules
    heats_to: Name | None = None
    heats_at: Kelvin = 1_000.0
    cools_to: Name | None = None
    cools_at: Kelvin = 273.0
    flammability: Fraction = 0.0
    ignites_at: Kelvin = 560.0
    goes_out_at: Kelvin = 330.0
    smoulders_at: Kelvin = 345.0
    needs_air: bool = True
    burn_ticks: Annotated[int, Meta(ge=1, le=60_000)] = 40
    burns_to: Name = "fire"
    residue: Name | None = None
    residue_share: Fraction = 0.1
    blast_radius: Annotated[float, Meta(ge=0, le=10)] = 0.0  # of one cell's crater; n cells make √n times it
    quenches: bool = False
    settles_to: Name | None = None
    settle_ticks: Annotated[int, Meta(ge=1, le=60_000)] = 300
