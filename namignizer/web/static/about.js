// Who bears a real name, where and when.

import { call } from "./api.js";
import { byId, capitalised, element, percent, tableRow, titled, toast } from "./dom.js";
import { sentence } from "./errors.js";

const MOST_USES = 8; // besides those that have years
const LISTS = { other_spellings: "Also spelled", nicknames: "Nicknames", short_for: "Short for" };

/** `names` are the parts of a whole name, or a single one. Their `origin` comes first. */
export async function showAbout(names, model, origin) {
  try {
    const found = await Promise.all(names.map((name) => call("POST", "about", { name, model })));
    const isOwn = (use) => use.labels.origin === origin;
    for (const { uses } of found) uses.sort((one, other) => isOwn(other) - isOwn(one));
    byId("about-names").replaceChildren(...found.map(section));
    byId("about").showModal();
    byId("about").scrollTop = 0;
  } catch (error) {
    toast(sentence(error.pieces ?? error.message));
  }
}

function section(facts) {
  const uses = facts.uses.filter((use, place) => place < MOST_USES || use.latest_decade);
  const others = facts.uses.filter((use) => !uses.includes(use)).map(whatItIs);
  const lists = [
    ...Object.entries(LISTS).map(([key, title]) => [title, facts[key]]),
    ["Written", [...new Set(uses.flatMap((use) => Object.keys(use.written)))]],
    ["Also", others],
  ]
    .filter(([, items]) => items.length)
    .flatMap(([title, items]) => [element("dt", {}, title), element("dd", {}, items.join(", "))]);
  const sources = [...new Set(uses.flatMap((use) => use.source?.split("; ") ?? []))];
  const estimates = uses.some((use) => use.rank && use.rank_is_estimated)
    ? " A rank with ~ is an estimate."
    : "";
  const table = element(
    "table",
    {},
    tableRow("th", ["As", "Gender", "Rank now", "All-time rank", "Counted"]),
    ...uses.map(useRow),
  );
  return element(
    "section",
    {},
    element("h2", {}, element("bdi", {}, facts.name)),
    uses.length
      ? table
      : element("p", { class: "hint" }, "Made by its culture’s rule, and on no list."),
    ...uses.filter((use) => Object.keys(use.decades).length).map(chart),
    element("dl", {}, ...lists),
    element(
      "p",
      { class: "notes" },
      sources.length ? `Sources: ${sources.join("; ")}.${estimates}` : "",
    ),
  );
}

const whatItIs = ({ labels }) =>
  capitalised(
    Object.values(labels)
      .reverse()
      .join(" ")
      .replace(/\bgiven$/, "given name") || "a name",
  );

function useRow(use) {
  const [gender, share] = Object.entries(use.genders).sort((a, b) => b[1] - a[1])[0] ?? [];
  const about = use.estimated_decades.includes(use.latest_decade) ? "~" : "";
  const rankNow = use.latest_rank && about + use.latest_rank.toLocaleString("en");
  return tableRow("td", [
    whatItIs(use),
    gender && `${percent(share)} ${gender}`,
    [rankNow, use.trend].filter(Boolean).join(", "),
    use.rank && (use.rank_is_estimated ? "~" : "") + use.rank.toLocaleString("en"),
    use.count?.toLocaleString("en"),
  ]);
}

/** A bar for each decade, by the name's share of its births. */
function chart({ labels, decades, estimated_decades }) {
  const shares = Object.entries(decades);
  const [peak, most] = shares.reduce((best, each) => (each[1] > best[1] ? each : best));
  const oneIn = (share) => `1 in ${(+(1 / share).toPrecision(2)).toLocaleString("en")}`;
  const bars = shares.map(([decade, share]) => {
    const bar = element("span", {
      class: "bar",
      title: `${decade}: ${share ? oneIn(share) : "none"}`,
    });
    bar.style.height = `${(100 * share) / most}%`;
    return bar;
  });
  const estimated = estimated_decades.includes(peak) ? ", by an estimate" : "";
  const caption = `${titled(labels.origin ?? "all")} births: the peak is in the ${peak}, at ${oneIn(most)}${estimated}`;
  const ends = [shares[0], shares.at(-1)].map(([decade]) => element("small", {}, decade));
  return element(
    "figure",
    {},
    element("figcaption", {}, caption),
    element("div", { class: "decades" }, ...bars),
    element("div", { class: "toolbar" }, ...ends),
  );
}
