<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="3" failures="0" errors="0" time="0.206">
  <testsuite name="dash" errors="0" failures="0" skipped="0" timestamp="2027-01-02T12:29:26" time="0.15" tests="3">
    <testcase classname="dash AT-1" name="dash AT-1" time="0.001">
    </testcase>
    <testcase classname="dash AT-2" name="dash AT-2" time="0">
    </testcase>
    <testcase classname="dash AT-3" name="dash AT-3" time="0">
    </testcase>
    <testcase classname=" Test execution failure: could be caused by test hooks like &apos;afterAll&apos;." name=" Test execution failure: could be caused by test hooks like &apos;afterAll&apos;." time="0">
      <failure>{&quot;message&quot;:&quot;&quot;,&quot;stack&quot;:&quot;Error: teardown crashed&quot;}</failure>
    </testcase>
  </testsuite>
</testsuites>
