<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="5" failures="2" errors="0" time="0.303">
  <testsuite name="AT-1 dash" errors="0" failures="2" skipped="1" timestamp="2027-01-02T12:29:25" time="0.203" tests="5">
    <testcase classname="AT-1 dash starts" name="AT-1 dash starts" time="0.001">
    </testcase>
    <testcase classname="AT-1 dash lands" name="AT-1 dash lands" time="0">
      <failure>Error: fell</failure>
    </testcase>
    <testcase classname="walls AT-2" name="walls AT-2" time="0">
    </testcase>
    <testcase classname="walls my own" name="walls my own" time="0">
      <failure>Error: mine</failure>
    </testcase>
    <testcase classname=" AT-3" name=" AT-3" time="0">
      <skipped/>
    </testcase>
  </testsuite>
</testsuites>
