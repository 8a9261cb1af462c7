# One seat for a tank and one for a soldier, facing a bunker too large to miss.
format: 1
include: [grounds, weapons]

terrain:
  size: 400 m
  ground: grass
  trenches: [{ line: [[20, 30], [30, 40], [20, 50]], width: 1.2 m, depth: 1.3 m }]

weapons:
  cannon:
    reload: 1 s
    loads:
      - { ammo: ap-75, count: 40, speed: 750 m/s }
      - { ammo: he-75, count: 7, speed: 550 m/s }
  toss: { reload: 1 s, curve: 8 m/s2, loads: [{ ammo: dodgeball, count: 9, speed: 22 m/s }] }

objects:
  tank:
    label: Test tank
    shape: { box: [5, 3, 1.2] }
    mass: 15 t
    armor: 40 mm
    drive:
      kind: tracks
      power: 300 kW
      speed: 4 km/h
      tracks: { at: [0, 0, -0.9], length: 4 m, gauge: 2.5 m }
    components:
      driver: { role: driver, at: [1.5, 0, 0], size: [0.6, 0.6, 0.9], label: Helmsman }
    parts:
      turret:
        at: [0, 0, 1]
        joint: { kind: hinge, aim: traverse, speed: 60 deg/s }
        shape: { box: [2, 2, 0.8] }
        mass: 2 t
        armor: 60 mm
        parts:
          gun:
            at: [1, 0, 0]
            joint: { kind: hinge, aim: elevate, min: -10 deg, max: 20 deg, speed: 30 deg/s }
            shape: { box: [2, 0.15, 0.15], at: [1, 0, 0] }
            mass: 300 kg
            armor: 20 mm
            collides: false
            weapons: { main: { weapon: cannon, muzzle: [2.1, 0, 0] } }
  pitcher:
    label: Pitcher
    soldier: {}
    weapons: { rifle: { weapon: rifle }, ball: { weapon: toss } }
  bunker:
    shape: { box: [4, 40, 8] }
    armor: 33 mm
    components:
      radio: { at: [-1, 0, 0], size: [0.5, 39, 7.5], toughness: 0.1 }
      stove: { at: [1.5, 19, 3], size: [0.2, 0.2, 0.2], toughness: 1000 }
  recruit: { soldier: {} }

place:
  - { object: bunker, name: keep, at: [60, 0, 4] }
  - { object: recruit, name: first, at: [0, 100, 0] }
  - { object: recruit, name: second, at: [0, 120, 0] }

script:
  - { time: 4 s, fire: bullet, from: [-10, 100, 1.65], toward: [0, 100, 1.65], speed: 830 m/s }
  - { time: 8 s, fire: bullet, from: [-10, 120, 1.65], toward: [0, 120, 1.65], speed: 830 m/s }

teams:
  red:
    spawn: { at: [0, 0], yaw: 0 deg, width: 10 m }
    units: [{ object: tank }, { object: pitcher }]
  blue:
    spawn: { at: [-150, -150], yaw: 0 deg, width: 10 m }
    units: [{ object: tank }]

rules: { respawn: 1 s }
