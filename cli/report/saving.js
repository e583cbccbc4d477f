// Talk to `myc report --serve`. Answers are sent one at a time and in order, so nobody waits between keys.

async function ask(route, body) {
  let response;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(`/${route}${location.search}`, { method: "POST", headers, body: JSON.stringify(body) });
  } catch {
    throw new Error("The server does not answer. If it has stopped, `myc report --serve` gives a new address.");
  }
  const answer = await response.json().catch(() => ({ error: { message: `The server answered ${response.status}.` } }));
  if (answer.error)
    throw Object.assign(new Error(answer.error.message), { code: answer.error.code, update: answer.update });
  return answer;
}

// A value that outlasts a reload of this tab. Where the browser refuses storage, it lasts as long as the page.
function tabValue(key, initial) {
  let value = initial;
  try {
    value = JSON.parse(sessionStorage.getItem(key)) ?? initial;
  } catch {
    // The initial value stands.
  }
  const store = () => {
    try {
      sessionStorage.setItem(key, JSON.stringify(value));
    } catch {
      // The page still warns before it is left with an unsaved edit.
    }
  };
  return [value, store];
}

function createQueue(onChange) {
  let last = Promise.resolve();
  let length = 0;
  return {
    // `job` reports its own failures.
    add(job) {
      onChange(++length);
      last = last
        .then(job)
        .catch(reportError)
        .then(() => onChange(--length));
    },
    length: () => length,
    async whenEmpty() {
      while (length) await last;
    },
  };
}
