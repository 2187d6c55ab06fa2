"""aseprite_exports.py PROGRAM [COUNT]: imports random exports, of which none may show a frame of another tag.

The exports are made here by Aseprite's rules for ordering and naming frames. Each picture has its own x on the sheet.
"""
import json
import pathlib
import random
import subprocess
import sys
import tempfile
from collections import Counter, namedtuple

Tag = namedtuple('Tag', 'name start end')
Sprite = namedtuple('Sprite', 'title length tags layers empty')
Settings = namedtuple('Settings', 'format ignore_empty split_tags split_layers one_tag merge sort')

# None is Aseprite's default.
FORMATS = [None, None, None, '{title}_{layer}_{tag}_{tagframe}', '{layer}/{tag}/{frame1:03}', '{title} {layer} {frame}']


def make_sprite(dice, title, names):
    tags, position = [], dice.choice([0, 0, 1])
    for _ in range(dice.randint(1, 3)):
        length = dice.randint(1, 6)
        tags.append(Tag(names.pop(), position, position + length - 1))
        if length > 3 and dice.random() < 0.3:
            tags.append(Tag(names.pop(), position + 1, position + 2))
        position += length + dice.choice([0, 0, 1])
    layers = ['body', 'Layer 2']
    empty = {(layer, at) for at in range(position) if dice.random() < 0.1 for layer in layers}
    empty |= {('Layer 2', at) for at in range(position) if dice.random() < 0.2}
    return Sprite(title, position, tags, layers, empty)


def frame_name(settings, sprite, tag, layer, position):
    """`tag` is the one that is being exported, if any."""
    frame = position - (tag.start if tag else 0)
    if not settings.format:
        is_still = tag.start == tag.end if tag else sprite.length == 1
        parts = [sprite.title, layer and f'({layer})', tag and f'#{tag.name}', not is_still and str(frame)]
        return ' '.join(filter(None, parts)) + '.aseprite'
    holders = [it for it in sprite.tags if it.start <= position <= it.end]
    inner = tag or min(holders, key=lambda it: it.end - it.start, default=None)
    return settings.format.format(title=sprite.title, layer=layer or '', tag=inner.name if inner else '', frame=frame,
                                  frame1=frame + 1, tagframe=position - inner.start if inner else frame)


def export(settings, sprites):
    """Returns the file's text, and what each x shows."""
    frames, pictures = [], []
    for sprite in sprites:
        for tag in sprite.tags[-1:] if settings.one_tag else sprite.tags if settings.split_tags else [None]:
            for layer in sprite.layers if settings.split_layers else [None]:
                for position in range(tag.start, tag.end + 1) if tag else range(sprite.length):
                    if settings.ignore_empty and (layer or 'body', position) in sprite.empty:
                        continue
                    picture = (sprite.title, layer, position)
                    if not settings.merge or picture not in pictures:
                        pictures.append(picture)
                    x = pictures.index(picture) if settings.merge else len(pictures) - 1
                    frames.append({'filename': frame_name(settings, sprite, tag, layer, position),
                                   'frame': {'x': x, 'y': 0, 'w': 1, 'h': 1}, 'duration': 100})
    if settings.sort and len({it['filename'] for it in frames}) == len(frames):
        frames = {it.pop('filename'): it for it in frames}
    meta = {'image': 'sheet.png', 'size': {'w': 1000, 'h': 1}, 'layers': [{'name': it} for it in sprites[0].layers],
            'frameTags': [{'name': it.name, 'from': it.start, 'to': it.end} for one in sprites for it in one.tags]}
    return json.dumps({'frames': frames, 'meta': meta}, sort_keys=settings.sort), pictures


def shown_by(graph, node, pictures, folder):
    """What each layer shows on each frame of a node. None stands for a blank frame."""
    (folder / 'graph.json').write_text(json.dumps(graph), encoding='utf-8')
    layers = ['base', *(it['name'] for it in graph.get('layers', []))]
    steps = [{'play': {'node': node, 'layer': it}, 'count': 0} for it in layers] + [{'dt': 0.05}, {'dt': 0.1, 'count': 6}]
    done = subprocess.run([sys.argv[1], 'run', '--json', '-'], input=json.dumps({'graph': str(folder / 'graph.json'), 'steps': steps}),
                          capture_output=True, encoding='utf-8', check=True)
    rows = [[it['samples'][0] for it in json.loads(line)['layers']] for line in done.stdout.splitlines()[-7:]]
    length = next(i for i, row in enumerate(rows) if i and row[0]['time'] < 0.1)
    return [[pictures[it['rect'][0]] if 'rect' in it else None for it in row] for row in rows[:length]]


def is_right(graph, settings, sprites, pictures, folder):
    layers = [it for it in [None, *sprites[0].layers] if any(picture[1] == it for picture in pictures)]
    for sprite in sprites:
        for tag in sprite.tags:
            rows = [[(sprite.title, layer, at) for layer in layers] for at in range(tag.start, tag.end + 1)]
            rows = [[it if it in pictures else None for it in row] for row in rows if set(row) & set(pictures)]
            if tag.name not in graph['nodes']:
                if rows and (not settings.one_tag or tag == sprite.tags[-1]):
                    return False
                continue
            if shown_by(graph, tag.name, pictures, folder) != rows:
                return False
    return True


def try_export(seed, path):
    dice = random.Random(seed)
    names = dice.sample(['idle', 'walk', 'run', 'run fast', 'hit', 'hit2', 'die', 'Jump_Up', 'fall', 'sit', 'aim', 'fly'], 12)
    sprites = [make_sprite(dice, title, names) for title in ['hero', 'bat2'][:dice.choice([1, 1, 1, 2])]]
    formats = [it for it in FORMATS if len(sprites) == 1 or not it or '{title}' in it]
    settings = Settings(dice.choice(formats), *(dice.random() < it for it in (0.4, 0.3, 0.3, 0.15, 0.3, 0.3)))
    text, pictures = export(settings, sprites)
    path.write_text(text, encoding='utf-8')
    done = subprocess.run([sys.argv[1], 'import', path.name], cwd=path.parent, capture_output=True, encoding='utf-8', check=False)
    if done.returncode == 0 and is_right(json.loads(done.stdout), settings, sprites, pictures, path.parent):
        return 'right'
    # Two exports can be the same file if a sprite has hardly any frames, or a format's first number is missing.
    is_scant = any(len({at for title, _, at in pictures if title == it.title}) < 2 for it in sprites)
    is_shifted = settings.format and settings.ignore_empty and 'taken to count from 1' in done.stderr
    if done.returncode == 0 and (is_scant or is_shifted):
        return 'ambiguous'
    # With its default names, the export of one sprite says enough unless frames were ignored.
    may_refuse = settings.format or settings.ignore_empty or len(sprites) > 1
    if done.returncode == 1 and may_refuse:
        return 'refused'
    print(f'seed {seed}: {settings}')
    return 'wrong'


def main():
    with tempfile.TemporaryDirectory() as folder:
        count = int(sys.argv[2]) if len(sys.argv) > 2 else 300
        results = Counter(try_export(seed, pathlib.Path(folder) / 'export.json') for seed in range(count))
    print(', '.join(f'{results[it]} {it}' for it in ('right', 'refused', 'ambiguous', 'wrong')))
    return results['wrong'] > 0


if __name__ == '__main__':
    sys.exit(main())
