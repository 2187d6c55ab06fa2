#!/usr/bin/env python3
"""Edits a graph in many ways, and requires a recording to fail after each edit that changes what it plays.

    edits.py PROGRAM GRAPH RECORDING LEAST

The recording names the graph, which is put back at the end. At least LEAST edits must change what is played.
"""
import json
import pathlib
import re
import subprocess
import sys

# Twice the tolerance of a scenario.
NOTICEABLE = 0.002


def edits_of(text):
    """Pairs of a description and an edited text."""
    def replaced(match, group, new):
        line = text.count('\n', 0, match.start(group)) + 1
        return f'line {line}: {match[group]} to {new!r}', text[:match.start(group)] + new + text[match.end(group):]

    # Every number: fades, durations, the times and values of events, thresholds, damping.
    for match in re.finditer(r'(?<=[ \[])-?\d+(\.\d+)?(?=[,\] ])', text):
        for number in float(match[0]) + 0.005, float(match[0]) * 2, float(match[0]) / 2:
            yield replaced(match, 0, f'{number:g}')
    for match in re.finditer(r"motion: ('[\w-]+')", text):
        yield replaced(match, 1, "'fall'" if match[1] == "'idle'" else "'idle'")
        yield replaced(match, 1, f'{{ clip: {match[1]}, mirror: true }}')
    for match in re.finditer(r'(?m)^ +(\{ from: .*\},)$', text):
        yield replaced(match, 1, '')
    for match in re.finditer(r"(?m)^ +\{ from: .*duration: [\d.]+( )\},$", text):
        yield replaced(match, 1, ", curve: 'smooth' ")
    for match in re.finditer(r"mask: (\['spine'\])", text):
        yield replaced(match, 1, "['head']")
        yield replaced(match, 1, "['spine'], weight: 0.5")


def shown_by(layer):
    samples = [sample for sample in layer['samples'] if sample['weight'] > NOTICEABLE]
    return samples and [samples, layer['weight'], layer['mask']]


def played(program, recording):
    """The output of a run, or None if the graph has errors."""
    run = subprocess.run([program, 'run', '--json', recording], capture_output=True, text=True)
    return None if run.returncode else run.stdout


def shown_in(line):
    """The events and samples of one update."""
    update = json.loads(line)
    return [update['events'], [shown_by(layer) for layer in update['layers']]]


def runs_differ(first, second):
    """Most lines are the same text, and those need not be parsed. A recording always has the same number."""
    pairs = zip(first.splitlines(), second.splitlines())
    return any(a != b and differ(shown_in(a), shown_in(b)) for a, b in pairs)


def differ(a, b):
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() != b.keys() or any(differ(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) != len(b) or any(map(differ, a, b))
    if isinstance(a, (int, float)) and isinstance(b, (int, float)):
        return abs(a - b) > NOTICEABLE
    return a != b


def main():
    program, graph, recording, least = sys.argv[1:]
    graph = pathlib.Path(graph)
    original, before = graph.read_text(), played(program, recording)
    changing, missed = 0, 0
    try:
        for description, text in edits_of(original):
            graph.write_text(text)
            after = played(program, recording)
            if after is None or not runs_differ(before, after):
                continue
            changing += 1
            if subprocess.run([program, 'test', recording], capture_output=True).returncode != 1:
                missed += 1
                print('It still passes after', description)
    finally:
        graph.write_text(original)
    print(f'{changing} edits change what is played, and {missed} of them go unnoticed')
    sys.exit(missed > 0 or changing < int(least))


main()
