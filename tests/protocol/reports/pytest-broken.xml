<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="1" failures="0" skipped="1" tests="6" time="0.015" timestamp="2027-01-02T12:29:28.627697" hostname="builder"><testcase classname="" name="test_broken" time="0.000"><error message="collection failure">ImportError while importing test module '/game/test_broken.py'.
Hint: make sure your test modules/packages have valid Python names.
Traceback:
test_broken.py:1: in &lt;module&gt;
    import nothing_here
E   ModuleNotFoundError: No module named 'nothing_here'</error></testcase><testcase classname="test_sound.TestAT1Dash" name="test_starts" time="0.000" /><testcase classname="test_sound" name="test_at_2_walls[1]" time="0.000" /><testcase classname="test_sound" name="test_at_2_walls[2]" time="0.000" /><testcase classname="test_sound" name="test_at_3" time="0.000" /><testcase classname="test_sound" name="test_later" time="0.000"><skipped type="pytest.skip" message="unconditional skip">/game/test_sound.py:7: unconditional skip</skipped></testcase></testsuite></testsuites>
