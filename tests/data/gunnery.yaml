# Rounds, weapons and carriers for the tests of sim/weapons.
format: 1

grounds:
  lawn: {friction: 0.8, roughness: {low: 0 m, high: 0 m, distance: 0 m}}
terrain: {size: 16 km, cell: 250 m, ground: lawn}

materials:
  paper: {density: 1 kg/m3, shear: 1 kPa, tensile: 1 kPa}

ammo:
  shot: {kind: ap, mass: 6.8 kg, diameter: 75 mm, drag: {model: G1, form_factor: 0.65}}
  bullet: {kind: ap, mass: 9.5 g, diameter: 7.82 mm, drag: {model: G7, bc: 0.2}}
  shell:
    kind: he
    mass: 15 kg
    diameter: 105 mm
    drag: {model: G1, form_factor: 0.6}
    penetration: {armor: 30 mm}
    charge: 2 kg
    fuze: {height: 6 m}
  lance: {kind: ion, power: 10 MW, spot: 10 cm, range: 500 m}
  ball: {kind: thrown, mass: 0.4 kg, diameter: 20 cm, drag: {model: GS}, restitution: 0.6, knockout: true}
  heavy-ball: {extends: ball, mass: 2 kg, diameter: 30 cm, restitution: 0.9}
  grenade:
    kind: thrown
    mass: 0.4 kg
    diameter: 6 cm
    drag: {model: GS}
    restitution: 0.2
    charge: 60 g
    fuze: {kind: timed, time: 4 s}

weapons:
  cannon:
    reload: 1 s
    clip: 3
    clip_reload: 4 s
    twist: 2.4 m
    loads: [{ammo: shot, count: 8, speed: 750 m/s}, {ammo: shell, count: 8, speed: 400 m/s}]
  mortar: {reload: 1 s, charges: 5, arc: high, loads: [{ammo: shell, count: 8, speed: 150 m/s}]}
  beamer: {heat: {fire: 1 s, cool: 2 s}, loads: [{ammo: lance}]}
  rifle: {reload: 0.01 s, dispersion: 2 mrad, loads: [{ammo: bullet, count: 9000, speed: 830 m/s}]}
  arm: {reload: 1 s, curve: 8 m/s2, loads: [{ammo: ball, count: 2, speed: 20 m/s}]}

objects:
  carriage:   # heavy, so that it stands still while its gun turns
    shape: {box: [6, 4, 1]}
    mass: 60 t
    armor: 20 mm
    components:
      rack: {role: magazine, at: [0, 1, 0], size: [1, 0.5, 0.5]}
      spare-rack: {role: magazine, at: [0, -1, 0], size: [1, 0.5, 0.5]}
      gunner: {role: gunner, at: [1, 0, 0], size: [0.5, 0.5, 0.5]}
      loader: {role: crew, at: [2, 0, 0], size: [0.5, 0.5, 0.5]}
      computer: {role: computer, at: [-1, 0, 0], size: [0.3, 0.3, 0.3]}
    parts:
      turret:
        at: [0.5, 0.3, 0.5]
        joint: {kind: hinge, aim: traverse, speed: 90 deg/s}
        shape: {box: [1.5, 1.5, 1], at: [0, 0, 0.55]}
        mass: 2 t
        armor: 20 mm
        parts:
          gun:
            at: [0.8, -0.25, 0.7]
            joint: {kind: hinge, aim: elevate, min: -10 deg, max: 85 deg, speed: 60 deg/s}
            shape: {box: [3, 0.2, 0.2], at: [1.5, 0, 0]}
            mass: 500 kg
            armor: 20 mm
            collides: false
            weapons:
              cannon: {weapon: cannon, muzzle: [3, 0, 0.05]}
              mortar: {weapon: mortar, muzzle: [1, 0.3, 0]}
              beamer: {weapon: beamer, muzzle: [2, -0.3, 0]}
  soldier:
    soldier: {}
    weapons: {rifle: {weapon: rifle}, arm: {weapon: arm}}
  wall: {shape: {box: [0.1, 8, 6]}, armor: 900 mm}
  screen: {shape: {box: [0.01, 8, 6]}, material: paper}
  sled: {shape: {box: [1, 0.3, 1]}, mass: 5 t, armor: 900 mm}
