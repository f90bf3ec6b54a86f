"""Scripts that measure the page, in any browser."""

LISTEN = """() => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to) {
        if (to === this.context.destination) {
            connect.call(this, (window.ear = new AnalyserNode(this.context)));
        }
        return connect.call(this, to);
    };
}"""
HEARD = """async () => {
    const samples = new Float32Array(2048);
    let peak = 0;
    while (peak < 0.2 && document.querySelector('.actions [aria-pressed="true"]')) {
        ear.getFloatTimeDomainData(samples);
        peak = Math.max(peak, ...samples);
        await new Promise((resume) => setTimeout(resume, 20));
    }
    return peak;
}"""
OVERLAPS = """() => {
    const syllables = [...document.querySelector(".syllables").children];
    const boxes = syllables.map((syllable) => syllable.getBoundingClientRect());
    return boxes.slice(1).filter((box, at) => box.left < boxes[at].right).length;
}"""
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
    .map((control) => control.closest(".check") ?? control)
    .filter((control) => control.checkVisibility())
    .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => control.outerHTML)"""
