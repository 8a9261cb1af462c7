# A tank and a rifleman a side at close range, so that a short match has plenty in it.
format: 1
include: [vehicles/medium-tank, soldiers]

terrain: {size: 400 m}

teams:
  red:
    color: "#c8503c"
    spawn: {at: [-70, 0], yaw: 0 deg, width: 40 m}
    units: &force [{object: medium-tank}, {object: rifleman}]
  blue:
    color: "#4078c8"
    spawn: {at: [70, 0], yaw: 180 deg, width: 40 m}
    units: *force

rules: {time_limit: 30 s, respawn: 2 s}
