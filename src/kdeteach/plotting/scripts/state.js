// Where a figure's controls stand, and what Python stored for that setting.

/** @param {Scene} scene @returns {State} */
export function startState(scene) {
  return {
    stops: Object.fromEntries(scene.controls.map((control) => [control.name, control.start])),
    dots: scene.dots ? [...scene.dots.start] : [],
  };
}

/**
 * The frame of a table at the stops where the controls now stand.
 * @template Value
 * @param {Table<Value>} table @param {Scene} scene @param {State} state
 */
export function pick(table, scene, state) {
  let frame = 0;
  for (const name of table.by) {
    const [control] = scene.controls.filter((each) => each.name === name);
    frame = frame * control.keys.length + state.stops[name];
  }
  return table.frames[frame];
}

/** @param {Control} slider @param {number} value */
export function nearestStop(slider, value) {
  const distances = slider.keys.map((key) => Math.abs(Number(key) - value));
  return distances.indexOf(Math.min(...distances));
}

/** What a stop is called, with the names of any marks on it. @param {Control} control @param {number} stop */
export function stopText(control, stop) {
  const names = (control.marks ?? []).filter(([at]) => at === stop).map(([, name]) => name);
  return control.texts[stop] + (names.length ? ` (${names.join(", ")})` : "");
}

/** The controls in words, for paper and for a download. @param {Scene} scene @param {State} state */
export function settingsText(scene, state) {
  return scene.controls.map((each) => `${each.label}: ${stopText(each, state.stops[each.name])}`).join("; ");
}
