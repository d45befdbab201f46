<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="/game/crash.mjs" time="0.064703" classname="test" failure="test failed">
		<failure type="testCodeFailure" message="test failed">
[Error: test failed] { code: 'ERR_TEST_FAILURE', failureType: 'testCodeFailure', cause: 'test failed', exitCode: 1, signal: null }
		</failure>
	</testcase>
	<testsuite name="AT-1 dash" time="0.001242" disabled="0" errors="0" tests="2" failures="0" skipped="0" hostname="builder">
		<testcase name="starts" time="0.000399" classname="test"/>
		<testsuite name="in the air" time="0.000202" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="builder">
			<testcase name="lands" time="0.000119" classname="test"/>
		</testsuite>
	</testsuite>
	<testsuite name="walls" time="0.001170" disabled="0" errors="0" tests="2" failures="0" skipped="1" hostname="builder">
		<testcase name="AT-2" time="0.000075" classname="test"/>
		<testcase name="later" time="0.000082" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
	</testsuite>
	<testcase name="AT-3" time="0.000058" classname="test"/>
	<testcase name="someday" time="0.000052" classname="test">
		<skipped type="todo" message="true"/>
	</testcase>
	<testcase name="empty" time="0.000050" classname="test"/>
	<!-- tests 8 -->
	<!-- suites 3 -->
	<!-- pass 5 -->
	<!-- fail 1 -->
	<!-- cancelled 0 -->
	<!-- skipped 1 -->
	<!-- todo 1 -->
	<!-- duration_ms 142.101233 -->
</testsuites>
