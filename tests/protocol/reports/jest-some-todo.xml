<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="3" failures="0" errors="0" time="0.268">
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2027-01-02T12:47:26" time="0.186" tests="3">
    <testcase classname=" AT-1" name=" AT-1" time="0.004">
    </testcase>
    <testcase classname=" AT-2" name=" AT-2" time="0">
    </testcase>
    <testcase classname=" AT-3" name=" AT-3" time="0">
    </testcase>
    <testcase classname=" warm" name=" warm" time="0.001">
    </testcase>
  </testsuite>
</testsuites>
