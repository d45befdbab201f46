from tests.harness.package_case import MECHANICS, PackageCase

OFFSETS = {"signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}}}
SNIPPETS = {"completion": {"completionItem": {"snippetSupport": True}}}


class FormulasInTheEditor(PackageCase):
    def setUp(self):
        super().setUp()
        self.say("```formulas\nreach = clamp(dash.speed, 1, rou\n```")

    def test_a_parameter_is_marked_by_its_place_where_the_client_can(self):
        for supports, label in ((OFFSETS, [14, 18]), ({}, "high")):
            client = self.start(capabilities={"textDocument": supports})
            found = client.request("textDocument/signatureHelp", client.at(MECHANICS, "1, rou", 3))
            [signature] = found["signatures"]
            self.assertEqual(signature["label"], "clamp(x, low, high)")
            self.assertEqual(signature["parameters"][found["activeParameter"]]["label"], label)
            self.assertIsNone(client.request("textDocument/signatureHelp", client.at(MECHANICS, "dash.speed")))

    def test_a_function_completes_with_placeholders_where_the_client_can(self):
        for supports, text in ((SNIPPETS, "round(${1:x})"), ({}, "round(")):
            client = self.start(capabilities={"textDocument": supports})
            items = client.request("textDocument/completion", client.at(MECHANICS, "1, rou", 6))["items"]
            self.assertEqual(items[0]["textEdit"]["newText"], text)

    def test_a_prompt_gets_faults_and_completions(self):
        client = self.start()
        document = {"textDocument": {"uri": client.uri(MECHANICS)}}
        found = client.request("opengdd/formulaHelp", {**document, "lead": "2 * dash.spee", "tail": " + 1"})
        self.assertEqual(found["lead"] + found["completions"][0]["text"] + found["tail"], "2 * dash.speed + 1")
        self.assertIn("Did you mean `dash.speed`?", found["faults"][0])
