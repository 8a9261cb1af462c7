// The questions that stop everything else: who to play as, the password, and whether to come back.

import type { Catalog } from "../match/catalog";
import { settings } from "../settings";
import { button, type Child, cleanText, element, fill, teamText } from "./dom";

const MAX_NAME_BYTES = 64;

export interface Enlistment {
  name: string;
  team?: string;
  object?: string;
}

export interface EnlistOptions {
  /** A server that takes no spectators shows its content only to those who have joined. */
  catalog?: Catalog;
  /** The team of one who plays already, and so chooses only the next unit. */
  seatedIn?: number;
  problem?: string;
  play: (choice: Enlistment) => void;
  watch?: () => void;
}

function option(name: string, value: string, checked: boolean, ...label: Child[]): HTMLElement {
  const input = Object.assign(element("input"), { type: "radio", name, value, checked });
  return element("label.option", input, ...label);
}

function unitOptions({ content }: Catalog, teamName: string | undefined): HTMLElement[] {
  const teams = content.teams.filter(({ name }) => !teamName || name === teamName);
  // With no team chosen, a unit has to be one that either would give.
  const roster = new Set(teams[0]?.roster.map(({ object }) => object));
  const shared = [...roster].filter((i) =>
    teams.every((t) => t.roster.some((r) => r.object === i)),
  );
  return shared.map((object, i) => {
    const { name, label, mounts } = content.objects[object];
    const arms = mounts.map(({ weapon }) => content.weapons[weapon].name).join(", ");
    return option("object", name, i === 0, element("b", label), element("small", arms));
  });
}

function chosen(form: HTMLFormElement, name: string): string | undefined {
  const value = new FormData(form).get(name);
  return typeof value === "string" && value ? value : undefined;
}

export class Dialogs {
  readonly root = element("dialog.panel");

  password(problem: string, submit: (password: string) => void): void {
    const input = Object.assign(element("input"), { type: "password", required: true });
    const fields = [element("p.problem", problem), element("label.field", "Password", input)];
    this.show("This server needs a password", fields, "Enter", () => submit(input.value));
  }

  disconnected(reason: string, retry: () => void): void {
    this.show("Disconnected", [element("p", reason)], "Connect again", retry);
  }

  enlist({ catalog, seatedIn, problem, play, watch }: EnlistOptions): void {
    const isSeated = seatedIn !== undefined;
    const input = Object.assign(element("input"), {
      value: settings.value.name,
      placeholder: "Player",
    });
    const teams = (catalog?.content.teams ?? []).map(({ name }, i) =>
      option("team", name, i === seatedIn, element("b", teamText(catalog, i, name))),
    );
    const any = !isSeated && option("team", "", true, element("b", "Any"));
    const teamField = element("fieldset.teams", element("legend", "Team"), any, ...teams);
    const unitField = element("fieldset.units");
    const fields = [
      element("p.problem", problem),
      !isSeated && element("label.field", "Name", input),
      ...(catalog ? [teamField, unitField] : []),
    ];
    const submit = (): void => {
      const name = cleanText(input.value, MAX_NAME_BYTES) || input.placeholder;
      play({ name, team: chosen(form, "team"), object: chosen(form, "object") });
    };
    const others = [
      watch && this.closer("Watch", watch),
      !problem && this.closer("Cancel", () => undefined),
    ];
    const [title, action] = isSeated ? ["Your next unit", "Choose"] : ["Join the match", "Join"];
    const form = this.show(title, fields, action, submit, others);
    const listUnits = (): void => {
      if (catalog)
        fill(unitField, element("legend", "Unit"), ...unitOptions(catalog, chosen(form, "team")));
    };
    teamField.onchange = listUnits;
    listUnits();
    if (!problem) this.root.onclose = null;
  }

  private closer(label: string, run: () => void): HTMLElement {
    return button(label, () => {
      this.close();
      run();
    });
  }

  private close(): void {
    this.root.onclose = null;
    this.root.close();
  }

  private show(
    title: string,
    fields: Child[],
    action: string,
    submit: () => void,
    others: Child[] = [],
  ): HTMLFormElement {
    const actions = element("div.actions", ...others, element("button.primary", action));
    const form = element("form", element("h2", title), ...fields, actions);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.close();
      submit();
    };
    fill(this.root, form);
    document.exitPointerLock();
    this.root.showModal();
    // Escape would leave a page with no connection and no way to make one.
    this.root.onclose = () => this.root.showModal();
    return form;
  }
}
