# Rounds, materials and ground for the tests of damage. Each test adds its own targets.
format: 1

environment:
  air: {density: 1.225 kg/m3, sound_speed: 340.3 m/s}

grounds:
  lawn: {roughness: {low: 0 m, high: 0 m, distance: 0 m}}
  meadow: {roughness: {low: 10 cm, high: 40 cm, distance: 3 m}}

terrain: {size: 5 km, ground: lawn}

materials:
  pine: {density: 450 kg/m3, compressive: 40 MPa, shear: 8 MPa, tensile: 65 MPa, confinement: 1}
  concrete: {density: 2300 kg/m3, compressive: 35 MPa, shear: 12 MPa, tensile: 4 MPa, confinement: 12}
  mild-steel: {density: 7850 kg/m3, shear: 330 MPa, tensile: 400 MPa}

ammo:
  slug:   # it harms nothing but what is in its path
    kind: ap
    mass: 10.2 kg
    diameter: 88 mm
    drag: {model: G1, form_factor: 0.65}
    penetration: {armor: 165 mm, speed: 800 m/s}
    direct_kill: 10
    fragmentation: 0
    burn: 0
  spalling: {extends: slug, fragmentation: 0.5}
  incendiary: {extends: slug, burn: 0.5}
  dart: {extends: slug, ignition: {speed: 1000 m/s, chance: 0.4}}
  bullet: {kind: ap, mass: 10 g, diameter: 8 mm, drag: {model: G7, form_factor: 1}, direct_kill: 1}
  hollow-point: {extends: bullet, deform: {diameter: 16 mm, length: 4 mm, density: 11000 kg/m3}}
  jet:
    kind: heat
    mass: 7.6 kg
    diameter: 88 mm
    drag: {model: G1, form_factor: 1}
    penetration: {armor: 120 mm}
    charge: 0.6 kg
    direct_kill: 10
    fragmentation: 0
    burn: 0
  charge:
    kind: he
    mass: 15 kg
    diameter: 105 mm
    drag: {model: G1, form_factor: 0.6}
    penetration: {armor: 30 mm}
    charge: 2 kg
  shell:
    extends: charge
    fragments:
      count: 2000
      mass: 5 g
      speed: 1000 m/s
      sectors:
        - {to: 30 deg, share: 0.02}
        - {to: 70 deg, share: 0.08}
        - {to: 110 deg, share: 0.80}
        - {to: 150 deg, share: 0.08}
        - {to: 180 deg, share: 0.02}
  splinter:   # one of that shell's fragments, as a round
    kind: ap
    mass: 5 g
    diameter: 10.675 mm
    drag: {model: GS, form_factor: 1}
  lance: {kind: ion, power: 10 MW, spot: 10 cm}

objects:
  recruit: {soldier: {}}
