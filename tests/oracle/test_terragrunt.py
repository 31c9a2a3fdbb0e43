"""Seeded Terragrunt units. The labels of the pool that we read must be what the real Terragrunt gives to its module."""

import json
import os
import random
import tempfile
import unittest
from pathlib import Path

from support import our_pools, run

MODULE = """
variable "labels" { default = {} }
variable "extra" { default = [] }
variable "name" { default = "unnamed" }
resource "aws_eks_node_group" "this" {
  cluster_name    = "one"
  node_group_name = var.name
  labels          = merge(var.labels, { for index, text in var.extra : "extra${index}" => text }, local.generated)
}
"""
PATHS = [
    "get_terragrunt_dir()",
    "get_original_terragrunt_dir()",
    "get_repo_root()",
    "get_path_from_repo_root()",
    "get_path_to_repo_root()",
    'find_in_parent_folders("env.hcl")',
    'dirname(find_in_parent_folders("env.hcl"))',
    'find_in_parent_folders("absent.hcl", "fallback")',
]
OF_AN_INCLUDE = ["path_relative_to_include()", "path_relative_from_include()", "get_parent_terragrunt_dir()"]
READ = [
    'read_terragrunt_config(find_in_parent_folders("env.hcl")).locals.stage',
    'read_terragrunt_config(find_in_parent_folders("env.hcl")).locals.place',
    'read_terragrunt_config("absent.hcl", { locals = { stage = "none" } }).locals.stage',
    'yamldecode(file(find_in_parent_folders("facts.yaml"))).team',
    'jsondecode(read_tfvars_file(find_in_parent_folders("shared.tfvars"))).zone',
]


def as_label(expression):
    return f'"x${{replace(basename(dirname("a/${{{expression}}}")), ".", "d")}}-${{length({expression})}}x"'


def config(pick, expressions, name):
    labels = ", ".join(f"{key} = {as_label(pick.choice(expressions))}" for key in pick.sample("abcd", 2))
    inputs = {"labels": f"{{ {labels} }}", "extra": "[local.own]", "name": f'"{name}"'}
    chosen = "".join(f"  {key} = {value}\n" for key, value in inputs.items() if pick.random() < 0.8)
    text = f"locals {{\n  own = {as_label(pick.choice(expressions))}\n}}\ninputs = {{\n{chosen}}}\n"
    if name == "root":
        contents = 'locals {\n  generated = { by = "${local.own}" }\n}'
        text += f'generate "more" {{\n  path = "more.tf"\n  if_exists = "overwrite"\n  contents = <<EOF\n{contents}\nEOF\n}}\n'
    return text


def write_unit(seed, top):
    pick = random.Random(seed)
    unit = pick.choice(["live/prod/pool", "live/prod/eu/pool"])
    up = "../" * len(unit.split("/"))
    source = pick.choice([f"{up}modules/group", f"{up}modules//group", "${get_repo_root()}/modules//group"])
    strategy = pick.choice(["", 'merge_strategy = "deep"', 'merge_strategy = "shallow"'])
    own = config(pick, PATHS + OF_AN_INCLUDE + READ + ["include.root.locals.own"], "unit")
    files = {
        "modules/group/main.tf": MODULE,
        "live/root.hcl": config(pick, PATHS + OF_AN_INCLUDE + READ, "root"),
        "live/facts.yaml": "team: geo\n",
        "live/shared.tfvars": 'zone = "north"\n',
        "live/prod/env.hcl": f'locals {{\n  stage = "prod"\n  place = {pick.choice(PATHS[:2])}\n}}\n',
        f"{unit}/terragrunt.hcl": f'include "root" {{\n  path = find_in_parent_folders("root.hcl")\n  expose = true\n  {strategy}\n}}\n'
        f'terraform {{\n  source = "{source}"\n}}\n{own}',
    }
    for name, text in files.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text(text)
    run("git", "init", "--quiet", cwd=top)
    return top / unit


VARIABLES = """
variable "text" {
  type    = string
  default = "default"
}
variable "list" {
  type    = list(string)
  default = ["default"]
}
variable "map" {
  type    = map(string)
  default = { key = "default" }
}
variable "untyped" { default = "default" }
locals {
  labels = {
    text    = var.text == null ? "null" : replace(var.text, "/[^a-z0-9]/", "x")
    list    = var.list == null ? "null" : join("-", var.list)
    map     = var.map == null ? "null" : var.map["key"]
    untyped = var.untyped == null ? "null" : var.untyped == true ? "boolean" : var.untyped
  }
}
"""
POOL = """
resource "aws_eks_node_group" "this" {
  cluster_name    = "one"
  node_group_name = "work"
  labels          = local.labels
}
"""
COMMANDS = ['["apply"]', '["plan", "apply"]', "get_terraform_commands_that_need_vars()", '["destroy"]', '["init", "output"]']


class Arguments:
    """A unit that sets the variables in many ways at once. Each setting has a value of its own."""

    def __init__(self, seed, top):
        self.pick, self.top, self.count = random.Random(seed), top, 0

    def settings(self):
        """Some variables, each with its value as an expression, and as one that gives its text."""
        self.count += 1
        word = f'"v{self.count}"'
        values = {"text": word, "untyped": word, "list": f"[{word}]", "map": f"{{ key = {word} }}"}
        chosen = self.pick.sample(sorted(values), self.pick.randint(1, 2))
        return [(name, values[name], word if values[name] == word else f"jsonencode({values[name]})") for name in chosen]

    def write(self, name, text):
        (self.top / name).parent.mkdir(parents=True, exist_ok=True)
        (self.top / name).write_text(text)

    def tfvars(self):
        return "".join(f"{name} = {value}\n" for name, value, _ in self.settings())

    def file(self, is_relative=False):
        name = f"file{self.count}.tfvars"
        self.write(f"live/unit/{name}", self.tfvars())
        return name if is_relative else f"${{get_terragrunt_dir()}}/{name}"

    def flags(self):
        name, _, text = self.settings()[0]
        setting = f"{name}=${{{text}}}"
        forms = [f'"-var", "{setting}"', f'"-var={setting}"', f'"--var={setting}"', '"-lock-timeout=5m"', '"-lock-timeout", "5m"']
        return self.pick.choice([*forms, f'"-var-file={self.file(is_relative=True)}"', f'"-var-file", "{self.file()}"'])

    def block(self, name):
        variables = [f"TF_VAR_{variable} = {text}" for variable, _, text in self.settings()]
        if name == "first" and self.pick.random() < 0.4:
            variables.append(f'TF_CLI_ARGS_apply = "-var text=cli{self.count}"')
        fields = {
            "arguments": f"[{self.flags()}, {self.flags()}]",
            "env_vars": f"{{ {', '.join(variables)} }}",
            "required_var_files": f'["{self.file()}"]',
            "optional_var_files": f'["${{get_terragrunt_dir()}}/absent.tfvars", "{self.file()}"]',
        }
        chosen = "".join(f"    {field} = {value}\n" for field, value in fields.items() if self.pick.random() < 0.3)
        return f'  extra_arguments "{name}" {{\n    commands = {self.pick.choice(COMMANDS)}\n{chosen}  }}\n'

    def config(self, source=""):
        blocks = "".join(self.block(name) for name in self.pick.sample(["first", "second", "third"], self.pick.randint(0, 2)))
        inputs = {}
        for name, value, text in self.settings() + self.settings():
            odd = {"text": '["as", "json"]', "untyped": "true"}.get(name, text)
            inputs[name] = self.pick.choice([value, text, odd, "null"] if source else [value])
        listed = "".join(f"  {name} = {value}\n" for name, value in inputs.items())
        return f"terraform {{\n{source}{blocks}}}\ninputs = {{\n{listed}}}\n"

    def build(self):
        self.write("module/main.tf", VARIABLES + 'output "labels" { value = local.labels }\n')
        self.write("live/root.hcl", self.config())
        unit = 'include "root" {\n  path = find_in_parent_folders("root.hcl")\n}\n' + self.config('  source = "../../module"\n')
        for name in ("terraform.tfvars", "a.auto.tfvars", "z.auto.tfvars"):
            if self.pick.random() < 0.2:
                self.write(f"{self.pick.choice(['live/unit', 'module'])}/{name}", self.tfvars())
        if self.pick.random() < 0.3:
            unit += f'generate "more" {{\n  path = "m.auto.tfvars"\n  if_exists = "overwrite"\n  contents = <<EOF\n{self.tfvars()}EOF\n}}\n'
        self.write("live/unit/terragrunt.hcl", unit)
        run("git", "init", "--quiet", cwd=self.top)
        return self.top / "live/unit"


class Terragrunt(unittest.TestCase):
    def test_a_unit_has_the_inputs_that_terragrunt_renders(self):
        for seed in range(int(os.environ.get("TERRAGRUNT_SEEDS", "40"))):
            with tempfile.TemporaryDirectory() as scratch, self.subTest(seed=seed):
                unit = write_unit(seed, Path(scratch).resolve() / "repository")
                real = json.loads(run("unshare", "-rn", "terragrunt", "render", "--json", cwd=unit))
                inputs = real["inputs"] or {}
                labels = {**inputs.get("labels", {}), **{f"extra{index}": text for index, text in enumerate(inputs.get("extra", []))}}
                labels["by"] = real["generate"]["more"]["contents"].split('"')[1]
                self.assertEqual(our_pools(str(unit)), {inputs.get("name", "unnamed"): {"labels": labels, "taints": []}})

    def test_a_unit_has_the_variables_that_terragrunt_applies(self):
        for seed in range(int(os.environ.get("TERRAGRUNT_SEEDS", "40"))):
            with tempfile.TemporaryDirectory() as scratch, self.subTest(seed=seed):
                top = Path(scratch).resolve()
                unit = Arguments(seed, top).build()
                # The module has only an output so far, so this needs no provider and makes nothing.
                run("unshare", "-rn", "terragrunt", "apply", "-auto-approve", "-input=false", cwd=unit)
                state = next(unit.rglob("terraform.tfstate"))
                labels = json.loads(state.read_text())["outputs"]["labels"]["value"]
                (top / "module/pool.tf").write_text(POOL)
                self.assertEqual(our_pools(str(unit)), {"work": {"labels": labels, "taints": []}})
