package main

func Example() {
	main()
	// Output:
	// push-1: SQL injection is new; gate passed: false
	// push-2: SQL injection is unresolved; gate passed: false
	// push-3: SQL injection is resolved; gate passed: true
}
