<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="6" failures="0" errors="0" time="0.367">
  <testsuite name="AT-1 dash" errors="0" failures="0" skipped="1" timestamp="2027-01-02T12:29:23" time="0.243" tests="6">
    <testcase classname="AT-1 dash starts" name="AT-1 dash starts" time="0.001">
    </testcase>
    <testcase classname="AT-1 dash lands" name="AT-1 dash lands" time="0.001">
    </testcase>
    <testcase classname="walls AT-2 stops 1" name="walls AT-2 stops 1" time="0">
    </testcase>
    <testcase classname="walls AT-2 stops 2" name="walls AT-2 stops 2" time="0">
    </testcase>
    <testcase classname="walls later" name="walls later" time="0">
      <skipped/>
    </testcase>
    <testcase classname=" AT-3" name=" AT-3" time="0.001">
    </testcase>
  </testsuite>
</testsuites>
