package policy

// applyDismissals marks the active findings that a person has dismissed.
func (g Gate) applyDismissals(open []*Ruling) {
	for _, r := range open {
		if r.State != Active || len(r.Dismissals) == 0 {
			continue
		}
		switch d, holds := r.Dismissed(); {
		case g.Policy.ForbidDismissals:
			r.explain("the policy forbids dismissing")
		case !holds:
			r.explain("it has changed since " + r.Dismissals[len(r.Dismissals)-1].By + " dismissed it")
		case d.Reason == "":
			r.State, r.Why = Dismissed, "dismissed by "+d.By
		default:
			r.State, r.Why = Dismissed, "dismissed by "+d.By+": "+d.Reason
		}
	}
}
