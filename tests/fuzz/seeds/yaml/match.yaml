materials: {pine: {density: 450 kg/m3, compressive: 40 MPa, shear: 8 MPa, tensile: 65 MPa}}
ammo:
  shot: {kind: ap, mass: 6 kg, diameter: 75 mm, drag: {table: [[0, 0.2], [1, 0.5]]}}
  shell: {extends: shot, kind: he, charge: 1 kg, fragments: {count: 90, mass: 5 g, speed: 900 m/s}}
  ray: {kind: ion, power: 10 MW, spot: 10 cm}
  ball: {kind: thrown, mass: 0.4 kg, diameter: 20 cm, restitution: 0.6}
weapons:
  gun: {reload: 0.05 s, twist: 2 m, loads: [{ammo: shot, count: 4, speed: 750 m/s}]}
  arm: {curve: 6 m/s2, loads: [{ammo: ball, speed: 12 m/s}]}
objects:
  tank:
    shape: {box: [5, 3, 1]}
    mass: 20 t
    armor: {default: 30 mm, top: 9 mm}
    drive: {kind: tracks, power: 300 kW, tracks: {wheels: 4, travel: 20 cm, frequency: 1.3 Hz}}
    components: {rack: {role: magazine, size: [1, 1, 0.5], burn: 0.9}}
    parts:
      turret:
        at: [0, 0, 1]
        joint: {kind: hinge, aim: traverse, speed: 24 deg/s}
        shape: {mesh: bracket.obj, up: z, scale: 1.5}
        mass: 4 t
        armor: {default: 40 mm, notch: 80 mm}
        parts:
          barrel:
            joint: {kind: slider, min: -40 cm, max: 0 cm}
            shape: &rod {box: [3, 0.1, 0.1], at: [2, 0, 0]}
            mass: 700 kg
            material: pine
            weapons: {main: {weapon: gun, muzzle: [3.6, 0, 0], magazines: [rack]}}
  car:
    shape: {box: [4, 2, 1]}
    mass: 2 t
    drive: {kind: wheels, speed: 80 km/h}
    parts:
      wheel: {at: [1, 1, -0.5], mirror: true, joint: {kind: suspension, steer: 30 deg}, shape: {cone: {radius: 0.5 m, length: 0.3 m, axis: y}}, mass: 90 kg}
      tail: {at: [-2, 0, 0], yaw: 180 deg, joint: {kind: ball, max: 70 deg}, shape: {<<: *rod}, mass: 50 kg}
  man: {soldier: {}, weapons: {hand: arm}}
teams: {red: {spawn: {at: [-20, 0], width: 30 m}, units: [tank, car, {object: man, count: 1}]}}
place: [{object: tank, at: [9, 0], yaw: 30 deg}]
rules: {tick_rate: 60, projectiles: 64, wrecks: 2}
script:
  - {fire: shell, from: [0, 0, 1], toward: [9, 0, 1], speed: 400 m/s}
  - {fire: ray, from: [0, 1, 1], toward: [9, 0, 1], duration: 1 s}
