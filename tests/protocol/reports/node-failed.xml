<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="AT-1 dash" time="0.005409" disabled="0" errors="0" tests="2" failures="1" skipped="0" hostname="builder">
		<testcase name="starts" time="0.000550" classname="test"/>
		<testcase name="lands" time="0.000157" classname="test" failure="fell">
			<failure type="testCodeFailure" message="fell">
Error [ERR_TEST_FAILURE]: fell
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: fell
}
			</failure>
		</testcase>
	</testsuite>
	<testsuite name="walls" time="0.000338" disabled="0" errors="0" tests="2" failures="1" skipped="0" hostname="builder">
		<testcase name="AT-2" time="0.000079" classname="test"/>
		<testcase name="my own" time="0.000055" classname="test" failure="mine">
			<failure type="testCodeFailure" message="mine">
Error [ERR_TEST_FAILURE]: mine
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: mine
}
			</failure>
		</testcase>
	</testsuite>
	<testcase name="AT-3" time="0.000053" classname="test">
		<skipped type="todo" message="true"/>
	</testcase>
	<!-- tests 7 -->
	<!-- suites 0 -->
	<!-- pass 2 -->
	<!-- fail 4 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 1 -->
	<!-- duration_ms 135.885356 -->
</testsuites>
