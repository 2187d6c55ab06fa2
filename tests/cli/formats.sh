#!/usr/bin/env bash
# The results of validate and test as JSON, SARIF, GitHub annotations and JUnit XML.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
root=$PWD
cd "$work" || exit

# As JSON and as Python write it.
name='\"<a>&amp;%0A*/]]>[b](c){0}\n\u001b\uffff歩'
folder='a b,c:%#歩'
write "$folder/graph.json" <<JSON
{ variables: { go: false }, nodes: { a: { motion: 'a' }, "${name//\//}": { motion: 'a', meta: { final: true } } },
  transitions: [{ from: 'a', to: "${name//\//}", when: 'go' }] }
JSON
write "$folder/fails.json" <<JSON
{ graph: 'graph.json', steps: [
  { description: "$name", expect: { node: "${name//\//}" } }] }
JSON
write "$folder/passes.json" "{ graph: 'graph.json', steps: [{ expect: { node: 'a' } }] }"
write "$folder/twice.json" "{ description: '歩🙂', nodes: { a: {}, a: {}, any: { motion: 'a' } } }"

# xml_holds EXPRESSION [FILE]: Python, in which `root` is the document's, and `cases` are its test cases by name.
xml_holds() { assert "the XML fails: $1" evaluate_xml "$1" "${2:-stdout}"; }
evaluate_xml() {
    python3 -c 'import sys, xml.etree.ElementTree as tree
root = tree.parse(sys.argv[2]).getroot()
cases = {case.get("name").split("/")[-1]: case for case in root.iter("testcase")}
sys.exit(not eval("(" + sys.argv[1] + ")"))' "$@"
}

run="last['runs'][0]"
check 'SARIF: rules, places, notes and URIs'
animgraph validate --format sarif "./$folder/twice.json" "$work/absent.json"
status_is 2
json_holds "last['version'] == '2.1.0'"
json_holds "${run}['columnKind'] == 'unicodeCodePoints'"
json_holds "all(${run}['tool']['driver']['rules'][it['ruleIndex']]['id'] == it['ruleId'] for it in ${run}['results'])"
json_holds "[(it['ruleId'], it['level']) for it in ${run}['results']] == [
    ('duplicate-key', 'error'), ('no-effect', 'warning'), ('unreadable', 'error')]"
json_holds "${run}['results'][0]['locations'] == [{'physicalLocation': {
    'artifactLocation': {'uri': 'a%20b%2Cc%3A%25%23%E6%AD%A9/twice.json'},
    'region': {'startLine': 1, 'startColumn': 38}}}]"
json_holds "${run}['results'][0]['relatedLocations'][0]['physicalLocation']['region']['startColumn'] == 31"
json_holds "${run}['results'][2]['locations'] == [
    {'physicalLocation': {'artifactLocation': {'uri': 'file://$work/absent.json'}}}]"

check 'SARIF of a clean graph has no results'
animgraph validate --format sarif "$folder/graph.json"
status_is 0
json_holds "${run}['results'] == []"

check 'in SARIF a name makes no link and no placeholder'
animgraph test --format sarif "$folder/fails.json"
json_holds "r'\]\]>\[b\](c){{0}}' in ${run}['results'][0]['message']['text']"
json_holds "${run}['results'][0]['relatedLocations'][-1]['physicalLocation']['artifactLocation']['uri']
            .endswith('/graph.json')"

check 'GitHub: one line for each annotation, with its notes'
animgraph validate --format github "$folder/twice.json"
status_is 1
stdout_has "::error file=a b%2Cc%3A%25#歩/twice.json,line=1,col=38,title=duplicate-key::a b,c:%25#歩/twice.json:1:38: \
'a' is given twice%0Aa b,c:%25#歩/twice.json:1:31: note: it was first given here"
stdout_matches '^::warning file=.*,title=no-effect::'
last_line_is '1 graph and 0 scenarios checked: 1 error, 1 warning'
animgraph test --format github "$folder/fails.json"
stdout_has '"<a>&amp;%250A*/]]>[b](c){0}\n\u001b\uffff歩'
assert 'there are not 3 lines' test "$(wc -l <stdout)" -eq 3

check 'JUnit: a case for each scenario, and for a graph with errors'
animgraph test --format junit "$folder"
status_is 1
xml_holds "[[child.tag for child in cases[it]] for it in ('fails.json', 'passes.json', 'twice.json')]
           == [['failure'], [], ['error']]"
xml_holds "all([it.get(key) for key in ('tests', 'failures', 'errors')] == ['3', '1', '1'] for it in (root, root[0]))"
xml_holds "cases['fails.json'].get('file') == '$folder/fails.json'"
xml_holds "r'$name'[1:] in cases['fails.json'][0].get('message') and 'go is false' in cases['fails.json'][0].text"

check 'JUnit: what fails the run as a whole is a case too'
animgraph test --format junit --min-coverage 100 "$folder/passes.json"
xml_holds "root.get('failures') == '1' and cases['coverage'][0].get('type') == 'low-coverage'"
animgraph test --format junit --coverage "$folder/passes.json"
xml_holds "root.get('failures') == '0' and 'no scenario enters' in cases['coverage'].find('system-out').text"
animgraph test --format junit "$folder/graph.json" $'\xff\e.json'
xml_holds "root.get('errors') == '1'"
animgraph test --format junit "$folder/graph.json"
xml_holds "root.get('failures') == '1'"

check 'JUnit: a graph that fails by --strict is failed for its warning'
write lax.json '{ variables: { idle: 0 }, nodes: { a: {} } }'
animgraph validate --strict --format junit "$work/lax.json"
xml_holds "cases['lax.json'][0].get('type') == 'unused-variable' and 'idle' in cases['lax.json'][0].get('message')"

check 'JSON of a test'
animgraph test --json --coverage "$folder"
json_holds "[(it['outcome'], it['checks'], it['differences']) for it in last['tests']] == [
    ('failed', 1, 1), ('passed', 1, 0), ('not-run', 0, 0)]"
json_holds "\"$name\" in last['diagnostics'][0]['message']"
json_holds "last['coverage'] == [
    {'file': '$folder/graph.json', 'nodes': 2, 'nodesEntered': 1, 'transitions': 1, 'transitionsTaken': 0}]"

check 'with -o, a document goes to the file and the text to the console'
animgraph test --format junit -o results.xml "$folder"
status_is 1
last_line_is '1 passed, 2 failed'
xml_holds "len(cases) == 3" results.xml

check 'and lines go to the file alone, again and again'
for _ in 1 2; do
    animgraph test -o results.txt "$folder"
    status_is 1
    stdout_is_empty
    assert 'the file lacks the count' grep -qx '1 passed, 2 failed' results.txt
done

check 'a report in the folder is not checked'
for _ in 1 2; do
    animgraph validate --json -o "$folder/report.json" "$folder"
    last_line_is '2 graphs and 2 scenarios checked: 1 error, 1 warning'
done

cp "$folder/graph.json" kept.json
refused "--output would overwrite" validate -o "$folder/graph.json" "$folder/passes.json"
assert 'the graph is lost' cmp kept.json "$folder/graph.json"
refused "--depfile would overwrite" test --depfile "$folder/passes.json" "$folder"

check 'a file that cannot be written'
animgraph validate --json -o absent/report.json kept.json
status_is 2
stderr_has "cannot write 'absent/report.json'"

check 'each code has a description for its rule in SARIF'
while read -r code; do
    assert "$code has none" grep -qF "{\"$code\"," "$root/tools/cli/common/results/sarif.c"
done < <(grep -oP '^ +X\(\w+, "\K[^"]+' "$root/src/base/codes.h")
write undescribed.json '{ nodes: { a: {} }, nods: 1 }'
animgraph validate --format sarif "$work/undescribed.json"
json_holds "'misspelling' in last['runs'][0]['tool']['driver']['rules'][0]['fullDescription']['text']"

finish
