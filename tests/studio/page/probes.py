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
# With no loudspeaker Firefox's audio clock stands still, so there the sound goes into a buffer.
RECORD = """() => {
    window.AudioContext = class extends OfflineAudioContext {
        constructor() {
            super(1, 3 * 22050, 22050);
        }
        async resume() {}
    };
    const start = AudioScheduledSourceNode.prototype.start;
    window.begun = new Promise((resolve) => {
        AudioScheduledSourceNode.prototype.start = function (...times) {
            resolve(this.context);
            return start.apply(this, times);
        };
    });
}"""
RECORDED = """async () => {
    const sound = await (await begun).startRendering();
    return sound.getChannelData(0).reduce((peak, sample) => Math.max(peak, sample), 0);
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
# WebDriver has no input method, so these are the events that one sends.
COMPOSE = """() => {
    const field = document.querySelector(".entry input");
    field.dispatchEvent(new CompositionEvent("compositionstart", { bubbles: true }));
    field.value = "yue";
    field.dispatchEvent(new InputEvent("input", { bubbles: true, isComposing: true }));
}"""
FIRST_WORDS = """() => [...document.querySelector(".verses").querySelectorAll(".entry input")]
    .map((field) => field.value)"""
