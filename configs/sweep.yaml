out: null        # the results folder; null makes a dated one under outputs/
resume: false    # go on in `out`, without redoing finished runs
overwrite: false # replace the results in `out`
workers: null    # runs at a time; null is one for each core
curriculum: []   # scenarios that each brain lives through in turn, such as [fetch,sorting]
