// Turns a stream of delta snapshots (docs/delta.md) into whole ones.

import { type MatchEvent, readEvents } from "./events";
import type { SnapshotMessage, You } from "./messages";
import * as rows from "./rows";
import { Table } from "./table";

export interface Snapshot {
  tick: number;
  full: boolean;
  time_left_s: number | null;
  you: You;
  units: rows.Unit[];
  projectiles: rows.Projectile[];
  beams: rows.Beam[];
  ablation: rows.AblatedCell[];
  scores: rows.TeamScore[];
  players: rows.Player[];
  objectives: rows.Objective[];
  events: MatchEvent[];
}

const NOBODY: You = {
  unit: null,
  seat: null,
  respawn_s: 0,
  under_fire: false,
  components: [],
  weapon: 0,
  ammo: 0,
  weapons: [],
  ammunition: [],
  reload_s: [],
  heat: [],
  in_reach: [],
  laid: [],
};

export class Decoder {
  private you = NOBODY;
  private timeLeft: number | null = null;
  private readonly units = new Table(rows.readUnit);
  private readonly projectiles = new Table(rows.readProjectile);
  private readonly beams = new Table(rows.readBeam);
  private readonly ablation = new Table(rows.readCell);
  private readonly scores = new Table(rows.readScore);
  private readonly players = new Table(rows.readPlayer);
  private readonly objectives = new Table(rows.readObjective);

  /** Needs every snapshot, in order. Throws if one is malformed. */
  decode(message: SnapshotMessage): Snapshot {
    const full = message.full ?? false;
    this.you = { ...(full ? NOBODY : this.you), ...message.you };
    if (message.time_left_s !== undefined) this.timeLeft = message.time_left_s;
    return {
      tick: message.tick,
      full,
      time_left_s: this.timeLeft,
      you: this.you,
      units: this.units.advance(message.units, full),
      projectiles: this.projectiles.advance(message.projectiles, full),
      beams: this.beams.advance(message.beams, full),
      ablation: this.ablation.advance(message.ablation, full),
      scores: this.scores.advance(message.scores, full),
      players: this.players.advance(message.players, full),
      objectives: this.objectives.advance(message.objectives, full),
      events: readEvents(message.events, message.tick),
    };
  }
}
