// Says what each view leaves out; see ../large.test.

say("few rows", all(".row").length < 1000);
say("source", all('[data-pane="source"] .code')[0].textContent.slice(-40));
for (const place of [["levels"], ["passes", 1], ["graphs"], ["registers"]]) {
  visit(...place);
  say(`${place[0]}:`, ...all(".notice").map(notice => notice.textContent).filter(Boolean));
}
