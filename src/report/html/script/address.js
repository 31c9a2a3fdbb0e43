// The page's state is the fragment of its URL, which also works for a file on disk.

/* exported FILTERS, readState, addressOf, addressOfPod, amendState */

const FILTERS = ["cluster", "release", "pool", "show", "q"];

/** The filters, and the chosen cell as `pod` and `on`. What is not set is absent. */
const readState = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

const addressOf = (state) => `#${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}`;

const addressOfPod = (pod, pool) =>
  addressOf({ cluster: pod.cluster.name, release: pod.release, pod: pod.key, on: pool?.name });

/** With `isAStep`, Back undoes it. */
function amendState(changes, isAStep) {
  const address = addressOf({ ...readState(), ...changes });
  if (isAStep) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
}
