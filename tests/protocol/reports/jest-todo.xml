<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="2" failures="0" errors="0" time="0.248">
  <testsuite name="dash" errors="0" failures="0" skipped="0" timestamp="2027-01-02T12:29:24" time="0.173" tests="2">
    <testcase classname="dash AT-1" name="dash AT-1" time="0.001">
    </testcase>
    <testcase classname="dash AT-2" name="dash AT-2" time="0">
    </testcase>
    <testcase classname="dash AT-3" name="dash AT-3" time="0.005">
    </testcase>
  </testsuite>
</testsuites>
