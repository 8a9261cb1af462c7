format: 1
environment: {gravity: 1.6 m/s², air: {density: 1.2 kg/m3}, wind: [2, 0, 0]}
grounds: {grass: {color: "#6b8e4e", roughness: {low: 5 cm, high: 20 cm}}, road: {}}
terrain:
  size: 64 m
  cell: 8 m
  hills: {seed: 7, height: 3 m, width: 30 m}
  level: [{at: [0, 0], radius: 9 m}]
  patches: [{ground: road, line: [[-30, 0], [30, 0]], width: 8 m, steeper_than: 1°}]
  trenches: [{line: [[0, -9], [3, 0]], depth: 1.5 m}]
objects: {rock: {shape: {box: [1, 1, 1]}, armor: 1 m}}
zones: {hill: {at: [9, 9], radius: 4 m}}
scatter: [{object: rock, count: 3, size: [50, 50], spacing: 2 m}]
