<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="AT-1 dash" time="0.001232" disabled="0" errors="0" tests="2" failures="0" skipped="0" hostname="builder">
		<testcase name="starts" time="0.000403" classname="test"/>
		<testsuite name="in the air" time="0.000203" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="builder">
			<testcase name="lands" time="0.000120" classname="test"/>
		</testsuite>
	</testsuite>
	<testsuite name="walls" time="0.000961" disabled="0" errors="0" tests="2" failures="0" skipped="1" hostname="builder">
		<testcase name="AT-2" time="0.000074" classname="test"/>
		<testcase name="later" time="0.000077" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
	</testsuite>
	<testcase name="AT-3" time="0.000056" classname="test"/>
	<testcase name="someday" time="0.000054" classname="test">
		<skipped type="todo" message="true"/>
	</testcase>
	<testcase name="empty" time="0.000042" classname="test"/>
	<!-- tests 7 -->
	<!-- suites 3 -->
	<!-- pass 5 -->
	<!-- fail 0 -->
	<!-- cancelled 0 -->
	<!-- skipped 1 -->
	<!-- todo 1 -->
	<!-- duration_ms 136.842239 -->
</testsuites>
