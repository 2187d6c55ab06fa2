"""census.py PROGRAM FOLDER...: imports each controller and animation graph, and accounts for all that it holds.

The files are read here with nothing of the importer's. Each parameter, and each state and transition that a layer
reaches, must be in the graph or on a line of the report. Each graph must also validate, and run under random input.
"""
import json
import pathlib
import random
import re
import subprocess
import sys
import tempfile
from collections import namedtuple

# `to` is a path, or None where the layer starts again. `lines` are those of the file that describe it.
Transition = namedtuple('Transition', 'source to parameters lines')
Layer = namedtuple('Layer', 'states transitions')


def run(*arguments):
    return subprocess.run([sys.argv[1], *map(str, arguments)], capture_output=True, encoding='utf-8', check=False)


def read_unity(text):
    objects, line = {}, 1
    for part in re.split(r'(?m)^(?=--- !u!)', text):
        if header := re.match(r'--- !u!(\d+) &(-?\d+)', part):
            objects[header[2]] = (header[1], part, range(line, line + part.count('\n')))
        line += part.count('\n')

    def block(part, key):
        return ''.join(re.findall(rf'(?m)^  {key}:(.*\n(?:  [ -].*\n)*)', part))

    def references(part):
        return [it for it in re.findall(r'fileID: (-?\d+)', part) if it in objects]

    def scalar(raw):
        raw = re.sub(r'\n +', ' ', raw).strip()
        return json.loads(raw) if raw[:1] == '"' else raw[1:-1].replace("''", "'") if raw[:1] == "'" else raw

    def read_layer(root):
        paths, lists = {root: ()}, []

        def visit(machine):
            part, path = objects[machine][1], paths[machine]
            lists.append((('any',), block(part, 'm_AnyStateTransitions')))
            lists.append((path + ('entry',), block(part, 'm_EntryTransitions')))
            for child in references(block(part, '(?:m_ChildStates|m_States|m_ChildStateMachines?)')):
                paths[child] = path + (scalar(block(objects[child][1], 'm_Name')),)
                if objects[child][0] == '1107':
                    visit(child)
                lists.append((paths[child], block(objects[child][1], 'm_Transitions')))
            for pair in block(part, '(?:m_StateMachineTransitions|m_OrderedTransitions)').split('first:')[1:]:
                first, second = pair.split('second:')
                lists.append((paths[references(first)[0]] if references(first) else ('any',), second))

        visit(root)
        transitions = []
        for source, listed in lists:
            for _, part, lines in (objects[it] for it in references(listed)):
                to = [paths.get(it) for it in references(block(part, 'm_DstState(?:Machine)?'))]
                if 'm_IsExit: 1' in part:
                    to = [source[:-1] + ('exit',)] if source[:-1] else []
                tests = re.findall(r'm_ConditionMode: [^5]\n +m_ConditionEvent:(.*(?:\n {6}.*)*)', part)
                transitions.append(Transition(source, to[0] if to and to[0] else None, [*map(scalar, tests)], lines))
        return Layer([path for key, path in paths.items() if objects[key][0] == '1102'], transitions)

    controller = next(part for kind, part, _ in objects.values() if kind == '91')
    layers = re.split(r'(?m)^  - ', block(controller, 'm_AnimatorLayers'))[1:]
    leaders = [re.search(r'm_SyncedLayerIndex: (\d+)', it) for it in layers]
    roots = [re.search(r'm_StateMachine: {fileID: (-?\d+)', layers[int(leader[1])] if leader else it)[1]
             for it, leader in zip(layers, leaders)]
    parameters = re.findall(r'm_Name:(.*(?:\n {6}.*)*)', block(controller, 'm_AnimatorParameters'))
    return [*map(scalar, parameters)], [read_layer(it) if it in objects else Layer([], []) for it in roots]


def read_cocos(text):
    objects, lines, at = [], [], text.index('[') + 1
    while (start := text.find('{', at)) >= 0:
        value, at = json.JSONDecoder().raw_decode(text, start)
        objects.append(value)
        lines.append(range(text.count('\n', 0, start) + 1, text.count('\n', 0, at) + 2))

    def names_in(value):
        value = objects[value['__id__']] if isinstance(value, dict) and '__id__' in value else {}
        own = [value[key] for key in ('variable', 'variableName', 'trigger') if value.get(key)]
        return own + [name for it in value.values() for name in names_in(it)]

    def visit(machine, path, layer):
        paths = {machine[f'_{name}State']['__id__']: path + (name,) for name in ('entry', 'exit', 'any')}
        for index in [it['__id__'] for it in machine['_states'] if it['__id__'] not in paths]:
            paths[index] = path + (objects[index]['name'],)
            if '_stateMachine' in objects[index]:
                visit(objects[objects[index]['_stateMachine']['__id__']], paths[index], layer)
            else:
                layer.states.append(paths[index])
        for index in [it['__id__'] for it in machine['_transitions']]:
            it = objects[index]
            names = [name for condition in it['conditions'] for name in names_in(condition)]
            layer.transitions.append(Transition(paths[it['from']['__id__']], paths[it['to']['__id__']], names, lines[index]))
        return layer

    machines = [objects[objects[it['__id__']]['_stateMachine']['__id__']] for it in objects[0]['_layers']]
    return list(objects[0]['_variables']), [visit(it, (), Layer([], [])) for it in machines]


def flatten(scope, path=''):
    """The plain nodes and the transitions of a layer of ours, with whole paths."""
    states, transitions = [], []
    for name, node in scope['nodes'].items():
        inner = flatten(node, f'{path}{name}/') if 'nodes' in node else ([path + name], [])
        states += inner[0]
        transitions += inner[1]
    for it in scope.get('transitions', []):
        source = it['from'] if isinstance(it['from'], str) else 'any'
        transitions.append((path + source, path + it['to'], it.get('when', '')))
    return states, transitions


def account_for(layer, scope, report):
    """Returns how many transitions are in the report in place of the graph."""
    states, transitions = flatten(scope)
    renamed = {name for _, message in report for name in re.findall(r"it is called '(.*)', since", message)}

    def is_ours(theirs, ours):
        parts = ours.split('/')
        return len(parts) == len(theirs) and all(a == b or b in renamed for a, b in zip(theirs, parts))

    assert len(states) == len(layer.states), f'{len(states)} nodes for {len(layer.states)} states'
    for state in layer.states:
        assert any(is_ours(state, it) for it in states), f'the state {state} is lost'
    reported = 0
    for it in sorted(layer.transitions, key=lambda it: (it.to is None, -len(it.parameters))):
        if any(line in it.lines and 'transition' in message and 'left out' in message for line, message in report):
            reported += 1
            continue
        matches = [ours for ours in transitions if is_ours(it.source, ours[0]) and (not it.to or is_ours(it.to, ours[1]))
                   and all(name in ours[2] for name in it.parameters)]
        assert matches, f'{it} is lost'
        transitions.remove(matches[0])
    return reported


def play_at_random(graph, folder):
    dice = random.Random(1)

    def value_for(declared):
        kind = declared.get('type') if isinstance(declared, dict) else type(declared).__name__
        if isinstance(declared, dict) and kind == 'int':
            return dice.randint(-1, 8)
        return dice.random() < 0.5 if kind in ('bool', 'trigger', 'str') else dice.uniform(-2, 2)

    variables = list(graph.get('variables', {}).items())
    steps = [{'set': {name: value_for(it) for name, it in variables if dice.random() < 0.3}, 'count': 6} for _ in range(100)]
    (folder / 'play.json').write_text(json.dumps({'graph': 'graph.json', 'steps': steps}), encoding='utf-8')
    played = run('run', '--json', folder / 'play.json')
    assert played.returncode == 0 and played.stdout.count('\n') == 600, played.stderr


def check(path, folder, totals):
    text = path.read_text(encoding='utf-8-sig')
    parameters, layers = (read_unity if path.suffix == '.controller' else read_cocos)(text)
    imported = run('import', path)
    assert imported.returncode == 0, imported.stderr
    assert run('import', path).stdout == imported.stdout, 'a second import differs'
    graph = json.loads(imported.stdout)
    report = [(int(line), message) for line, message in re.findall(r':(\d+):\d+: warning: (.*)', imported.stderr)]
    for name in parameters:
        assert name in graph.get('variables', {}) or any(f"parameter '{name}': " in it for _, it in report), f'{name} is lost'
    scopes = [graph, *graph.get('layers', [])]
    assert len(scopes) == max(len(layers), 1), f'{len(scopes)} layers for {len(layers)}'
    totals['reported transitions'] += sum(account_for(*pair, report) for pair in zip(layers, scopes))
    totals['parameters'] += len(parameters)
    totals['states'] += sum(len(it.states) for it in layers)
    totals['transitions'] += sum(len(it.transitions) for it in layers)
    (folder / 'graph.json').write_text(imported.stdout, encoding='utf-8')
    validated = run('validate', path, folder / 'graph.json')
    assert validated.returncode == 0 and '[no-effect]' not in validated.stdout, validated.stdout
    play_at_random(graph, folder)
    totals['files'] += 1


def main():
    totals = dict.fromkeys(('files', 'parameters', 'states', 'transitions', 'reported transitions'), 0)
    paths = [path for top in sys.argv[2:] for path in sorted(pathlib.Path(top).rglob('*'))
             if path.suffix in ('.controller', '.animgraph') and b'\0' not in path.read_bytes()]
    with tempfile.TemporaryDirectory() as folder:
        for path in paths:
            try:
                check(path, pathlib.Path(folder), totals)
            except AssertionError as failure:
                print(f'{path}: {failure}')
    print(', '.join(f'{count} {what}' for what, count in totals.items()))
    return not paths or totals['files'] < len(paths)


sys.exit(main())
