package evolution

// Stability counts how a producer's findings fared when it was rerun on the
// head at which it had reported them.
type Stability struct {
	Producer string `json:"producer,omitempty"`
	// Reruns counts its complete runs on a head that had been reviewed before.
	Reruns int `json:"reruns"`
	// Chances counts, over those runs, the earlier findings that each covered,
	// and Returned those that it reported again.
	Chances  int `json:"chances"`
	Returned int `json:"returned"`
	// Of those that returned, how many had another title, severity, rule or line.
	Reworded   int `json:"reworded"`
	Regraded   int `json:"regraded"`
	Relabelled int `json:"relabelled"`
	Moved      int `json:"moved"`
}
