"""HTML for what cells show. The builder and the browser's Python both use it."""

import json
from collections.abc import Callable
from html import escape

from patrec_core.figures.figure import laid_out
from patrec_core.figures.frames import Data
from patrec_core.figures.language import translate, translated

SHAPES = {
    "circle": "●○",
    "triangle": "▲△",
    "square": "■□",
    "diamond": "◆◇",
    "cross": "✚✚",
    "star": "★☆",
}


def t(text: str) -> str:
    """One of the site's own messages, translated and escaped."""
    return escape(translate(text))


def script_json(data: object) -> str:
    """JSON that cannot end the script element that holds it."""
    return json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")


def button(action: str, label: str, value: object = "") -> str:
    """A button that the page's script knows by `action`. `label` is HTML."""
    attributes = f'data-action="{action}" value="{escape(str(value))}"'
    return f'<button type="button" {attributes}>{label}</button>'


def printed(text: str, style: str = "printed") -> str:
    """Text that a cell printed or returned."""
    return f'<pre class="{style}">{escape(text)}</pre>' if text else ""


def output(data: Data, still: Callable[[Data, int], str] = lambda *_: "") -> str:
    """A verdict, an answer box or a figure. `still` draws a panel, given it and its number."""
    if data["kind"] == "figure":
        return _figure(data["spec"], laid_out(data["picture"]), still)
    return _verdict(data) if data["kind"] == "verdict" else _question()


def _verdict(data: Data) -> str:
    """The reply to an answer."""
    words = escape(" ".join(translated(data)["message"]))
    return f'<p class="verdict" data-passed="{json.dumps(data["passed"])}">{words}</p>'


def _question() -> str:
    """The box for a numeric answer."""
    return (
        f'<form class="question"><label>{t("Your answer")} <input name="answer" autocomplete="off" '
        f'maxlength="60"></label> <button>{t("Check")}</button><div role="status"></div></form>'
    )


def _range(control: Data, low: float, high: float, step: float) -> str:
    value = control["value"]
    return (
        f'<label><span>{escape(control["label"])}</span><input type="range" min="{low}" '
        f'max="{high}" step="{step}" value="{value}"><span class="value">{value:g}</span></label>'
    )


def _fields(control: Data) -> str:
    label, value = f"<span>{escape(control['label'])}</span>", control["value"]
    match control["kind"]:
        case "slider":
            return _range(control, control["low"], control["high"], control["step"])
        case "steps":
            buttons = (
                button("back", t("Back")) + button("play", t("Play")) + button("step", t("Step"))
            )
            return _range(control, 0, control["last"], 1) + buttons
        case "choice":
            options = "".join(
                f'<option value="{escape(option)}"{" selected" * (option == value)}>'
                f"{escape(name)}</option>"
                for option, name in zip(control["options"], control["labels"])
            )
            return f"<label>{label}<select>{options}</select></label>"
        case "toggle":
            return f'<label><input type="checkbox"{" checked" * value}>{label}</label>'
        case "text":
            limits = f'maxlength="{control["longest"]}" spellcheck="false" autocapitalize="off"'
            return f'<label>{label}<input type="text" value="{escape(value)}" {limits}></label>'
        case "grid":
            cells = "".join(
                f'<button type="button" aria-label="{i + 1}, {j + 1}" '
                f'style="--shade:{shade:.2f}"></button>'
                for i, row in enumerate(value)
                for j, shade in enumerate(row)
            )
            pixels = f'<div class="pixels" style="--columns:{len(value[0])}">{cells}</div>'
            return f"<fieldset><legend>{label}</legend>{pixels}</fieldset>"
        case "file":
            hint = t(
                "Or drop a file on this figure, or paste its text here. It stays on your computer."
            )
            return (
                f'<label>{label}<input type="file"></label>'
                f'<textarea rows="2" aria-label="{hint}" placeholder="{hint}"></textarea>'
            )
        case "pick":
            options = "<div class=options></div>"
            many = f"<fieldset><legend>{label}</legend>{options}</fieldset>"
            return many if control["many"] else f"<label>{label}<select></select></label>"
    return ""  # a point is a handle on its panel


def _legend_entry(entry: Data) -> str:
    style = f"color:var(--{entry['color']});opacity:{max(entry['opacity'], 0.3)}"
    shape = SHAPES[entry["symbol"]][entry["hollow"]] if entry["symbol"] else ""
    kind = "dashed" if entry["dashed"] else entry["kind"]
    key = f'<i class="{kind}" style="{style}" aria-hidden="true">{shape}</i>'
    return f"<li>{key}{escape(entry['label'])}</li>"


def changing_parts(picture: Data) -> dict[str, str]:
    """The HTML around the panels that may differ from one setting to the next, by class name."""
    readouts = (
        f"<div><dt>{escape(k)}</dt><dd>{escape(v)}</dd></div>" for k, v in picture["readouts"]
    )
    buttons = [button("download", t(f"Save “{name}”"), name) for name in picture["downloads"]]
    buttons += [button("listen", t("Listen"))] if picture["sound"] else []
    return {
        "legend": "".join(map(_legend_entry, picture["legend"])),
        "readouts": "".join(readouts),
        "note": escape(picture["note"]),
        "extras": "".join(buttons) + printed(picture["code"]),
    }


def _figure(spec: Data, picture: Data, still: Callable[[Data, int], str]) -> str:
    spec, parts = translated(spec), changing_parts(picture)
    frames = [panel["frame"] for panel in picture["panels"]]
    panels = "".join(
        f'<div class="panel {frame["width"]}" style="--wide:{wide["width"]}/{wide["height"]};'
        f'--narrow:{narrow["width"]}/{narrow["height"]}">{still(panel, i)}</div>'
        for i, (frame, panel) in enumerate(zip(frames, picture["panels"]))
        for wide, narrow in [frame["boxes"]]
    )
    controls = "".join(
        f'<div class="control {control["kind"]}" data-control="{control["name"]}">'
        f"{_fields(control)}</div>"
        for control in spec["controls"]
    )
    presets = "".join(
        button("preset", escape(p["label"]), i) for i, p in enumerate(spec["presets"])
    )
    tools = button("reset", t("Reset")) if controls else ""
    tools += (
        button("link", t("Copy link"))
        + button("svg", "SVG")
        + button("png", "PNG")
        + button("present", t("Full screen"))
    )
    return (
        '<figure data-figure data-state="static" data-frame="0">'
        f'<ul class="legend">{parts["legend"]}</ul><div class="panels">{panels}</div>'
        f'<form class="controls" autocomplete="off">{controls}'
        f'<div class="presets">{presets}</div></form>'
        f'<dl class="readouts">{parts["readouts"]}</dl><p class="note">{parts["note"]}</p>'
        f'<div class="extras">{parts["extras"]}</div><p class="problem" role="alert"></p>'
        f'<div class="tools" data-pagefind-ignore><span class="status" role="status"></span>'
        f"{tools}</div><figcaption>{escape(spec['description'])}</figcaption>"
        f'<script type="application/json">{script_json({"spec": spec, "frames": frames})}</script>'
        "</figure>"
    )
