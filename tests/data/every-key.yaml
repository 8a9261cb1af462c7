# Uses most keys at least once.
format: 1
include: [grounds, scenery, weapons]
environment: {air: standard, altitude: 200 m, wind: [2, 0, 0]}
grounds:
  grass: {friction: 0.8, rolling_resistance: 0.04, color: "#6b8e4e", roughness: {low: 5 cm, high: 20 cm, distance: 3 m}}
terrain:
  size: 1 km
  ground: grass
  cell: 4 m
  hills: {seed: 7, height: 18 m, width: 260 m}
  patches:
    - {ground: scree, steeper_than: 20 deg}
    - {ground: dirt, below: -6 m}
    - {ground: dirt, at: [0, 0], radius: 60 m}
    - {ground: road, line: [[-400, 0], [400, 0]], width: 8 m}
  level: [{at: [0, 0], radius: 70 m}]
  trenches: [{line: [[0, -20], [3, 0], [0, 20]], width: 1 m, depth: 1.5 m}]
ammo:
  shot-75: {kind: ap, mass: 6.8 kg, diameter: 75 mm, drag: {model: G1, form_factor: 0.65}, penetration: {slope_exponent: 1.2}, ignition: {speed: 1200 m/s, chance: 0.3}}
  hollow: {kind: ap, mass: 8 g, diameter: 9 mm, drag: {curve: {cd0: 0.219, a: 3.28, b: 0.99, c: 0.075, d: 0.29}}, deform: {diameter: 15 mm, length: 6 mm, density: 11000 kg/m3}}
  own: {extends: hollow, drag: {table: [[0, 0.2], [1, 0.5]]}, spin: {axis: bore, magnus: 0.3}, lifetime: 8 s}
  grenade: {kind: thrown, mass: 0.4 kg, diameter: 6 cm, charge: 60 g, fuze: {kind: timed, time: 4 s}, fragments: {count: 300, mass: 0.7 g, speed: 900 m/s, range: 40 m}}
weapons:
  gun-75:
    reload: 5 s
    twist: 2.4 m
    dispersion: 0.3 mrad
    loads: [{ammo: shot-75, count: 40, speed: 750 m/s}]
objects:
  tank:
    label: Medium tank
    shape: {mesh: meshes/medium-hull.obj, up: z}
    mass: 24 t
    armor: {default: 30 mm, glacis: 60 mm, sides: 40 mm}
    eye: [0, 0, 1.6]
    sight: 900 m
    explosion: 8 kg
    drive:
      kind: tracks
      power: 370 kW
      speed: 45 km/h
      reverse: 12 km/h
      brake: 5 m/s2
      tracks: {at: [0, 0, -0.95], length: 4 m, gauge: 2.5 m, wheels: 6, travel: 20 cm, frequency: 1.3 Hz, damping: 0.5, turn: 40 deg/s}
    components:
      driver: {role: driver, at: [1.6, 0.5, 0], size: [0.6, 0.5, 0.8], toughness: 1}
      rack: {role: magazine, at: [0, -0.7, 0], size: [1, 0.4, 0.6], toughness: 3, burn: 0.8, explode: 0.5}
    parts:
      turret:
        at: [0.2, 0, 0.55]
        joint: {kind: hinge, aim: traverse, speed: 24 deg/s}
        shape: {cylinder: {radius: 1 m, length: 0.8 m, axis: z}, at: [0, 0, 0.4]}
        mass: 5 t
        armor: 70 mm
        components:
          gunner: {role: gunner, at: [0.3, 0.4, 0.4], size: [0.5, 0.5, 0.7]}
        parts:
          cradle:
            at: [0.9, 0, 0.4]
            joint: {kind: hinge, aim: elevate, min: -8 deg, max: 20 deg, speed: 10 deg/s}
            shape: {box: [0.4, 0.8, 0.5]}
            mass: 600 kg
            armor: 90 mm
            parts:
              barrel:
                joint: {kind: slider, min: -40 cm, max: 0 cm, frequency: 2 Hz, damping: 1}
                shape: {cylinder: {radius: 7 cm, length: 3.2 m, axis: x}, at: [1.8, 0, 0]}
                mass: 700 kg
                material: gun-steel
                collides: false
                weapons:
                  main: {weapon: gun-75, muzzle: [3.4, 0, 0]}
  car:
    shape: {box: [4.5, 2, 1.1]}
    mass: 6 t
    armor: 12 mm
    drive: {kind: wheels, power: 130 kW, speed: 80 km/h}
    parts:
      front-wheel:
        at: [1.5, 1.1, -0.5]
        mirror: true
        joint: {kind: suspension, travel: 15 cm, frequency: 1.5 Hz, damping: 0.5, steer: 30 deg, driven: true}
        shape: {cylinder: {radius: 0.5 m, length: 0.3 m, axis: y}}
        mass: 150 kg
        material: rubber
      trailer: {at: [-2.6, 0, -0.3], joint: {kind: ball, max: 70 deg}, shape: {box: [2.4, 1.8, 0.9], at: [-2.2, 0, 0.3]}, mass: 900 kg, armor: 3 mm}
  big-tank: {extends: tank, mass: 40 t, parts: {turret: {armor: 120 mm}}}
  rifleman:
    soldier: {speed: {standing: 4 m/s, kneeling: 1.8 m/s, prone: 0.6 m/s}, slope: 40 deg}
    weapons: {rifle: {weapon: rifle}, grenade: {weapon: grenade}}
  house:
    shape: {box: [8, 6, 0.2]}
    material: concrete
    parts: {wall: {at: [0, 3, 1.5], mirror: true, shape: {box: [8, 0.3, 3]}, material: brick}}
place:
  - {object: house, at: [10, 20], yaw: 30 deg}
scatter:
  - {object: tree, count: 200, seed: 3, at: [0, 0], size: [600, 900], spacing: 6 m}
teams:
  red: {color: "#c0392b", spawn: {at: [-350, 0], yaw: 0 deg, width: 160 m}, units: [{object: tank, count: 3}, {object: car}]}
zones:
  village: {at: [0, 0], radius: 40 m, capture: 10 s, point: 5 s}
rules: {time_limit: 10 min, score_limit: 30, kill_score: 1, respawn: 8 s, drop: 0 m, friendly_fire: false, resupply: {radius: 60 m, time: 20 s}, wrecks: 16, projectiles: 4096, tick_rate: 60, slow_motion: 1}
script:
  - {time: 1 s, fire: shot-75, from: [-900, 0, 2], toward: [0, 0, 0], speed: 300 m/s, count: 20, interval: 0.5 s, spread: 15 m, arc: high, fuze: {kind: airburst, height: 6 m}}
