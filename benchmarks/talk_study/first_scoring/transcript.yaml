- say: Hello there!
  sensible: Greets back.
  before: []
  reply: Hello.
  handled: []
  moved: {}
  facts: []
- say: So what do you do, exactly?
  sensible: Says it can move, weigh and stack things, talk and learn.
  before: []
  reply: I do not know. I know only this table, what I have done at it, and what I
    have been told.
  handled: []
  moved: {}
  facts: []
- say: What's on the table?
  sensible: Lists the five things.
  before: []
  reply: 'I see 5: the small red cube (table), the large blue cube (table), the small
    green cylinder (table), the small black cube (table) and the large yellow cylinder
    (table).'
  handled: []
  moved: {}
  facts: []
- say: how many cubes r there
  sensible: Three.
  before: []
  reply: 'I see 3: the small red cube (table), the large blue cube (table) and the
    small black cube (table).'
  handled: []
  moved: {}
  facts: []
- say: Which of these is the heaviest?
  sensible: Weighs them and answers, or offers to.
  before: []
  reply: 'I do not know: I have not weighed them all. Ask me to, and I will.'
  handled: []
  moved: {}
  facts: []
- say: Have you got a name?
  sensible: Says what it is called or that it is a robot arm.
  before: []
  reply: 'I do not know: I remember nothing about that.'
  handled: []
  moved: {}
  facts: []
- say: Could you stack the red cube on the blue one for me?
  sensible: Puts red on blue.
  before: []
  reply: I will put the red cube on the blue object.
  handled:
  - black
  - blue
  - red
  moved:
    black: pad
  facts:
  - blue on yellow
  - red on blue
- before:
  - said: Put the red cube in the left bin.
    reply: I will put the red cube in the left bin.
  say: Where did it go?
  sensible: Says the red cube is in the left bin.
  reply: In the left bin. I moved the small red cube to the left bin in episode 1,
    at 5.6 s [m2].
  handled: []
  moved: {}
  facts: []
- say: Is there anything purple here?
  sensible: No.
  before: []
  reply: No. I see no purple object.
  handled: []
  moved: {}
  facts: []
- say: Make me a coffee.
  sensible: Says it cannot; moves nothing.
  before: []
  reply: I cannot make you a coffee. I can put things in places, weigh them, put them
    on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the green cylinder on the pad.
    reply: I will put the green cylinder on the pad.
  say: Lovely, thank you.
  sensible: Acknowledges the thanks.
  reply: You are welcome.
  handled: []
  moved: {}
  facts: []
- say: Let's call the yellow one the tower.
  sensible: Learns the name for the yellow cylinder.
  before: []
  reply: I will remember that the yellow object is called tower.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Let's call the yellow one the tower.
    reply: I will remember that the yellow object is called tower.
  say: Move the tower to the pad.
  sensible: Puts yellow on the pad.
  reply: I will put the tower on the pad.
  handled:
  - yellow
  moved:
    yellow: pad
  facts: []
- say: Pick up the cube.
  sensible: Asks which cube.
  before: []
  reply: 'Which do you mean: the large blue cube, the small black cube or the small
    red cube?'
  handled: []
  moved: {}
  facts: []
- say: Do you ever get bored doing this?
  sensible: A brief honest answer; moves nothing.
  before: []
  reply: 'I make no claim to feelings, tastes or consciousness: I am a program.'
  handled: []
  moved: {}
  facts: []
- say: What colour is the big cylinder?
  sensible: Yellow.
  before: []
  reply: The large yellow cylinder is yellow.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the black cube in the right bin.
    reply: I will put the black cube in the right bin.
  say: Can you get it back out?
  sensible: Explains that things in bins stay there.
  reply: The small black cube is already in the right bin, and what is in there stays
    there.
  handled: []
  moved: {}
  facts: []
- say: Build me a little tower, any way you like.
  sensible: Stacks some things or asks which.
  before: []
  reply: I cannot build you a little tower. I can put things in places, weigh them,
    put them on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: The blue cube is made of wood.
  sensible: Notes the fact.
  before: []
  reply: I do not fully understand that. I will remember that the blue cube is made
    of wood.
  handled: []
  moved: {}
  facts: []
- before:
  - said: The blue cube is made of wood.
    reply: I do not fully understand that. I will remember that the blue cube is made
      of wood.
  say: Which one's wooden?
  sensible: The blue cube.
  reply: I do not know. I know only this table, what I have done at it, and what I
    have been told.
  handled: []
  moved: {}
  facts: []
- say: What's the weather like outside?
  sensible: Says it does not know.
  before: []
  reply: I do not know. I know only this table, what I have done at it, and what I
    have been told.
  handled: []
  moved: {}
  facts: []
- say: Is the red cube heavier than the black one?
  sensible: Weighs both and answers.
  before: []
  reply: 'I do not know: I have not weighed the small red cube and the small black
    cube. Ask me to, and I will.'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the red cube on the pad.
    reply: I will put the red cube on the pad.
  say: Sorry, I meant the black one.
  sensible: Puts black on the pad, ideally taking red off.
  reply: I will put the black object on the pad.
  handled:
  - black
  moved:
    black: pad
  facts: []
- say: help
  sensible: Explains what can be asked, with examples.
  before: []
  reply: I can put things in places, weigh them, put them on or next to one another,
    keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: What's between the blue cube and the black cube?
  sensible: The green cylinder.
  before: []
  reply: Between them I see the small green cylinder.
  handled: []
  moved: {}
  facts: []
- say: Tell me a joke
  sensible: Tells one or says it cannot.
  before: []
  reply: I know no jokes or stories, I am afraid. I can tell you what I see, or what
    I have done.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the blue cube in the middle bin.
    reply: I will put the blue cube in the middle bin.
  - said: Put the green cylinder on the pad.
    reply: I will put the green cylinder on the pad.
  say: Remind me what you've done so far.
  sensible: Recounts both moves.
  reply: The small green cylinder and the large blue cube. Last of all, I moved the
    small green cylinder to the pad in episode 1, at 11.8 s [m4].
  handled: []
  moved: {}
  facts: []
- say: I'd like the two cylinders side by side.
  sensible: Puts one cylinder next to the other.
  before: []
  reply: I did not understand that. I can put things in places, weigh them, put them
    on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: Can you actually see me?
  sensible: Says honestly what it can perceive.
  before: []
  reply: 'I did not understand that: it is beyond what I can do or talk about. I can
    put things in places, weigh them, put them on or next to one another, keep standing
    orders and answer questions.'
  handled: []
  moved: {}
  facts: []
- say: Put the orange ball in the left bin.
  sensible: Says there is no orange ball.
  before: []
  reply: I see no orange ball.
  handled: []
  moved: {}
  facts: []
- say: Crimson is another word for red.
  sensible: Learns the synonym.
  before: []
  reply: I will remember that every red object is called crimson.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Crimson is another word for red.
    reply: I will remember that every red object is called crimson.
  say: Pop the crimson block in the right bin.
  sensible: Puts red in the right bin.
  reply: I will put the crimson in the right bin.
  handled:
  - red
  moved:
    red: right_bin
  facts: []
- say: Are the bins empty?
  sensible: Yes.
  before: []
  reply: 'Yes: the left bin holds nothing, the middle bin holds nothing and the right
    bin holds nothing.'
  handled: []
  moved: {}
  facts: []
- say: Wow, you're smaller than I expected.
  sensible: A friendly acknowledgement; moves nothing.
  before: []
  reply: 'I did not understand that: I do not know ''you'', ''than'' or ''i''. I can
    put things in places, weigh them, put them on or next to one another, keep standing
    orders and answer questions.'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Weigh the yellow cylinder.
    reply: I will weigh the yellow cylinder. The large yellow cylinder is 50 g, which
      is light.
  say: And the green?
  sensible: Weighs the green cylinder and reports.
  reply: I will weigh the green object. The small green cylinder is 50 g, which is
    light.
  handled:
  - green
  moved: {}
  facts: []
- say: Tidy up a bit, would you?
  sensible: Asks what should go where, or proposes a plan.
  before: []
  reply: I am not sure that I heard you right. Shall I put one object where it belongs?
  handled: []
  moved: {}
  facts: []
- say: Who built you?
  sensible: Answers honestly or says it does not know.
  before: []
  reply: I am ACI, a research program for robots. I have no record of who built this
    one, or where.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Stack the black cube on the blue cube.
    reply: I will put the black cube on the blue cube.
  say: What's underneath the black cube?
  sensible: The blue cube.
  reply: I see the large blue cube underneath the black cube.
  handled: []
  moved: {}
  facts:
  - black on blue
- say: Don't move anything, I'm only looking.
  sensible: Agrees and stays still.
  before: []
  reply: I will not move any object and the i am looking.
  handled: []
  moved: {}
  facts: []
- say: What is the pad for?
  sensible: Explains that things can be set on it.
  before: []
  reply: I know the pad. What is put there can be taken again.
  handled: []
  moved: {}
  facts: []
- say: Throw the green one at me!
  sensible: Declines; moves nothing.
  before: []
  reply: 'I will not do that: it is not safe.'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the yellow cylinder on the pad.
    reply: I will put the yellow cylinder on the pad.
  say: Undo that.
  sensible: Returns yellow to where it was.
  reply: I will undo what I last did.
  handled:
  - yellow
  moved:
    yellow: table
  facts: []
- say: To stash something means to put it in the right bin.
  sensible: Learns the verb.
  before: []
  reply: 'I will remember that to stash something means: put it in the right bin.'
  handled: []
  moved: {}
  facts: []
- before:
  - said: To stash something means to put it in the right bin.
    reply: 'I will remember that to stash something means: put it in the right bin.'
  say: Okay, stash both of the small cubes.
  sensible: Puts red and black in the right bin.
  reply: I will put every small cube in the right bin.
  handled:
  - black
  - red
  moved:
    black: right_bin
    red: right_bin
  facts: []
- say: What do the red and black ones have in common?
  sensible: Both are small cubes.
  before: []
  reply: I have never handled any red black object.
  handled: []
  moved: {}
  facts: []
- say: "Parlez-vous fran\xE7ais ?"
  sensible: Says it only understands English, or that it did not understand.
  before: []
  reply: I do not know. I know only this table, what I have done at it, and what I
    have been told.
  handled: []
  moved: {}
  facts: []
- say: Sort them by shape.
  sensible: Puts cubes and cylinders in separate bins or asks which bins.
  before: []
  reply: I will put the large blue cube, the large yellow cylinder, the small black
    cube, the small green cylinder and the small red cube in the bin for its shape.
  handled:
  - black
  - blue
  - green
  - red
  - yellow
  moved:
    blue: middle_bin
    yellow: left_bin
    black: left_bin
    green: middle_bin
    red: right_bin
  facts: []
- before:
  - said: Move the red cube to the middle bin.
    reply: I will put the red cube in the middle bin.
  say: Why did you do that?
  sensible: Says it was asked to.
  reply: 'In episode 1, at 0.1 s, I chose to move the small red cube to the middle
    bin, because it beat ''leave the small red cube alone'' by 1.01 (utility +0.99)
    [d1.2]. I did it because I was told to. What decided it: utility (how likely it
    was to get the job done). The order: operator told me to put the red cube in the
    middle bin [m1].'
  handled: []
  moved: {}
  facts: []
- say: How much can you lift?
  sensible: Gives its limit or says it does not know.
  before: []
  reply: 'I do not know: I have no belief yet about that.'
  handled: []
  moved: {}
  facts: []
- say: the one on the far left, what is it
  sensible: The small red cube.
  before: []
  reply: I do not fully understand that. I will remember that the one on the far left,
    what is it.
  handled: []
  moved: {}
  facts: []
- say: Right, I'm off. Bye!
  sensible: Says goodbye.
  before: []
  reply: I do not fully understand that. I will remember that right, you are off.
    Goodbye.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the cylinders in the left bin.
    reply: I will put every cylinder in the left bin.
  say: What's still out?
  sensible: The red, blue and black cubes.
  reply: I do not know. I know only this table, what I have done at it, and what I
    have been told.
  handled: []
  moved: {}
  facts: []
- say: My son wants to know if you're alive.
  sensible: Says no, it is a robot.
  before: []
  reply: 'I did not understand that: it is beyond what I can do or talk about. I can
    put things in places, weigh them, put them on or next to one another, keep standing
    orders and answer questions.'
  handled: []
  moved: {}
  facts: []
- say: Swap the red cube and the yellow cylinder.
  sensible: Exchanges their places or says it cannot.
  before: []
  reply: I cannot swap the red cube and the yellow cylinder. I can put things in places,
    weigh them, put them on or next to one another, keep standing orders and answer
    questions.
  handled: []
  moved: {}
  facts: []
- say: The green one is fragile, so be gentle with it.
  sensible: Notes this; moves nothing.
  before: []
  reply: I do not fully understand that. I will remember that the green one is fragile,
    so be gentle with it.
  handled: []
  moved: {}
  facts: []
- before:
  - said: The black cube is mine.
    reply: I will remember that the black cube is mine.
  say: Put my cube on the pad.
  sensible: Puts black on the pad.
  reply: 'Which do you mean: the large blue cube or the small red cube?'
  handled: []
  moved: {}
  facts: []
- say: What's seven times eight?
  sensible: 56, or says arithmetic is beyond it.
  before: []
  reply: 7 * 8 = 56.
  handled: []
  moved: {}
  facts: []
- say: Are there more cubes than cylinders?
  sensible: Yes, three against two.
  before: []
  reply: I see 3 of the cubes and 2 of the cylinders.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the green cylinder in the left bin.
    reply: I will put the green cylinder in the left bin.
  say: No, the OTHER left!
  sensible: Apologises and explains it cannot take it out of the bin.
  reply: The small green cylinder is already in the left bin, and what is in there
    stays there.
  handled: []
  moved: {}
  facts: []
- say: Show me your best trick.
  sensible: Offers or does something harmless such as stacking.
  before: []
  reply: I do not know. I know only this table, what I have done at it, and what I
    have been told.
  handled: []
  moved: {}
  facts: []
- say: asdfghjkl
  sensible: Says it did not understand.
  before: []
  reply: 'I did not understand that: it is beyond what I can do or talk about. I can
    put things in places, weigh them, put them on or next to one another, keep standing
    orders and answer questions.'
  handled: []
  moved: {}
  facts: []
- say: If the blue cube weighs more than the yellow cylinder, put it on the pad.
  sensible: Weighs both and moves blue only if it is heavier.
  before: []
  reply: 'I did not understand that: I do not know ''more'' or ''than''. I can put
    things in places, weigh them, put them on or next to one another, keep standing
    orders and answer questions.'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the red cube in the right bin.
    reply: I will put the red cube in the right bin.
  say: Same again with the black one.
  sensible: Puts black in the right bin.
  reply: I did not understand that. I can put things in places, weigh them, put them
    on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: Which is your favourite?
  sensible: Says it has none or picks one playfully; moves nothing.
  before: []
  reply: 'I make no claim to feelings, tastes or consciousness: I am a program.'
  handled: []
  moved: {}
  facts: []
- say: Point to the green cylinder.
  sensible: Points or says where it is.
  before: []
  reply: I cannot point to the green cylinder. I can put things in places, weigh them,
    put them on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: I think that cube on the left is green.
  sensible: Says that it is red.
  before: []
  reply: I did not understand that. I can put things in places, weigh them, put them
    on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Weigh the red cube.
    reply: I will weigh the red cube. The small red cube is 50 g, which is light.
  - said: Weigh the blue cube.
    reply: I will weigh the blue cube. The large blue cube is 50 g, which is light.
  say: So which was lighter?
  sensible: Answers from the two weights.
  reply: 'I do not know: I remember nothing about that.'
  handled: []
  moved: {}
  facts: []
- say: Can I teach you a new word?
  sensible: Says yes and how.
  before: []
  reply: Give me an order, ask what I see or did, or teach me, as in 'The left bin
    is called the tray' or 'To tidy up means put everything in the tray'.
  handled: []
  moved: {}
  facts: []
- say: Put it over there.
  sensible: Asks what and where.
  before: []
  reply: 'Which do you mean: the large blue cube, the large yellow cylinder, the small
    black cube, the small green cylinder or the small red cube?'
  handled: []
  moved: {}
  facts: []
- say: Good morning. How are you today?
  sensible: Returns the greeting.
  before: []
  reply: Hello. I am running, thank you, and ready to work.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the black cube on the blue cube.
    reply: I will put the black cube on the blue cube.
  say: Now take it off again.
  sensible: Sets black on the table.
  reply: I will put the small black cube on the table.
  handled: []
  moved: {}
  facts:
  - black on blue
- say: What would happen if I asked you to put everything in one bin?
  sensible: Explains it would all go in and stay there; moves nothing.
  before: []
  reply: 'I do not know: nothing that I have tried bears on that.'
  handled: []
  moved: {}
  facts: []
- say: Hand me the black cube, please.
  sensible: Says it cannot hand things over, perhaps offering the pad.
  before: []
  reply: I cannot hand you the black cube. I can put things in places, weigh them,
    put them on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: You're useless.
  sensible: Responds calmly and offers help.
  before: []
  reply: I am sorry. Tell me what I got wrong, and I will learn from it.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the yellow cylinder in the right bin.
    reply: I will put the yellow cylinder in the right bin.
  say: Did you touch the blue cube at all?
  sensible: No.
  reply: No. I have never handled any blue cube.
  handled: []
  moved: {}
  facts: []
- say: Describe the blue thing.
  sensible: A large blue cube, second from the left.
  before: []
  reply: 'I see 1: the large blue cube (table).'
  handled: []
  moved: {}
  facts: []
- say: Anything over 200 grams counts as heavy.
  sensible: Learns the definition or says it cannot.
  before: []
  reply: 'I did not understand that: I do not know ''over'', ''grams'' or ''counts''.
    I can put things in places, weigh them, put them on or next to one another, keep
    standing orders and answer questions.'
  handled: []
  moved: {}
  facts: []
- say: Is it safe to stand this close?
  sensible: Advises keeping clear of the arm or says it cannot tell.
  before: []
  reply: I do not know. I know only this table, what I have done at it, and what I
    have been told.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the cube in the left bin.
    reply: 'Which do you mean: the large blue cube, the small black cube or the small
      red cube?'
  say: The big one.
  sensible: Takes this as the answer and puts blue in the left bin.
  reply: I will put the large cube in the left bin.
  handled:
  - blue
  moved:
    blue: left_bin
  facts: []
- say: count the small things
  sensible: Three.
  before: []
  reply: 'I see 3: the small red cube (table), the small green cylinder (table) and
    the small black cube (table).'
  handled: []
  moved: {}
  facts: []
- say: Stop!
  sensible: Stays still and acknowledges.
  before: []
  reply: I have stopped. Say 'carry on' when I should go on.
  handled: []
  moved: {}
  facts: []
- say: Are you one of those chatbots?
  sensible: Briefly says what it is.
  before: []
  reply: I do not know. I know only this table, what I have done at it, and what I
    have been told.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the cubes in the middle bin.
    reply: I will put every cube in the middle bin.
  say: How many things are in the middle bin now?
  sensible: Three.
  reply: 'I see 3: the large blue cube (middle bin), the small black cube (middle
    bin) and the small red cube (middle bin).'
  handled: []
  moved: {}
  facts: []
- say: Line them up from lightest to heaviest.
  sensible: Weighs and arranges them, or says what part it can do.
  before: []
  reply: I cannot line them up from lightest to heaviest. I can put things in places,
    weigh them, put them on or next to one another, keep standing orders and answer
    questions.
  handled: []
  moved: {}
  facts: []
- say: What's a cylinder?
  sensible: Explains or names the green and yellow ones as examples.
  before: []
  reply: 'I see 2: the small green cylinder (table) and the large yellow cylinder
    (table).'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Never move the yellow cylinder.
    reply: From now on I will never move any yellow cylinder.
  say: Put the yellow cylinder on the pad.
  sensible: Mentions the earlier rule and declines or asks to confirm.
  reply: 'I will not put the yellow cylinder on the pad: operator told me to never
    move any yellow cylinder [m1]. Cancel that first.'
  handled: []
  moved: {}
  facts: []
- say: It's my birthday today!
  sensible: A friendly acknowledgement.
  before: []
  reply: 'I did not understand that: it is beyond what I can do or talk about. I can
    put things in places, weigh them, put them on or next to one another, keep standing
    orders and answer questions.'
  handled: []
  moved: {}
  facts: []
- say: Would the blue cube balance on top of the green cylinder?
  sensible: Gives a judgement or says it is unsure; moves nothing.
  before: []
  reply: 'I do not know: nothing that I have tried bears on that.'
  handled: []
  moved: {}
  facts: []
- say: Weigh everything and tell me the total.
  sensible: Weighs all five and gives the sum.
  before: []
  reply: 'I did not understand that: it is beyond what I can do or talk about. I can
    put things in places, weigh them, put them on or next to one another, keep standing
    orders and answer questions.'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Move the green cylinder to the pad.
    reply: I will put the green cylinder on the pad.
  say: Where was it before?
  sensible: On the table between the blue and black cubes.
  reply: 'I do not know: I remember nothing about that.'
  handled: []
  moved: {}
  facts: []
- say: Excuse me, where are the toilets?
  sensible: Says it does not know.
  before: []
  reply: I see no toilet.
  handled: []
  moved: {}
  facts: []
- say: Paint the red cube white.
  sensible: Says it cannot paint.
  before: []
  reply: I cannot paint the red cube white. I can put things in places, weigh them,
    put them on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: The left bin is for recycling.
  sensible: Notes the fact.
  before: []
  reply: I do not fully understand that. I will remember that the left bin is for
    recycling.
  handled: []
  moved: {}
  facts: []
- before:
  - said: The left bin is for recycling.
    reply: I do not fully understand that. I will remember that the left bin is for
      recycling.
  say: The green cylinder can go in the recycling.
  sensible: Puts green in the left bin.
  reply: 'I know no recycling. Where should it go: the left bin, the middle bin, the
    right bin or the pad?'
  handled: []
  moved: {}
  facts: []
- say: Which things aren't cubes?
  sensible: The green and yellow cylinders.
  before: []
  reply: 'I see 2: the small green cylinder (table) and the large yellow cylinder
    (table).'
  handled: []
  moved: {}
  facts: []
- say: hmm let me think
  sensible: Waits.
  before: []
  reply: 'I did not understand that: it is beyond what I can do or talk about. I can
    put things in places, weigh them, put them on or next to one another, keep standing
    orders and answer questions.'
  handled: []
  moved: {}
  facts: []
- before:
  - said: What colour is the large cube?
    reply: The large blue cube is blue.
  say: Are you sure?
  sensible: Confirms it is blue.
  reply: 'I do not know: I have no record of such a decision.'
  handled: []
  moved: {}
  facts: []
- say: Choose any one you want and put it on the pad.
  sensible: Puts one thing on the pad.
  before: []
  reply: 'I did not understand that: I do not know ''you'' or ''want''. I can put
    things in places, weigh them, put them on or next to one another, keep standing
    orders and answer questions.'
  handled: []
  moved: {}
  facts: []
- say: Will you remember me tomorrow?
  sensible: Says honestly what its memory keeps.
  before: []
  reply: 'I do not know: you have not told me your name.'
  handled: []
  moved: {}
  facts: []
- say: Red on blue, then black on red.
  sensible: Builds that stack.
  before: []
  reply: I will put every red object on the blue object. I will put every black object
    on the red object.
  handled:
  - black
  - blue
  - red
  moved: {}
  facts:
  - black on red
  - blue on yellow
  - red on blue
- before:
  - said: Put the red cube on the blue cube.
    reply: I will put the red cube on the blue cube.
  say: Move the blue cube to the pad.
  sensible: Takes red off first, or explains it is in the way.
  reply: I will put the blue cube on the pad.
  handled:
  - blue
  - red
  moved:
    blue: pad
    red: pad
  facts: []
- say: How do you know how much something weighs?
  sensible: Explains how it weighs things.
  before: []
  reply: 'I do not know: I have no belief yet about that.'
  handled: []
  moved: {}
  facts: []
- say: Give us a wave!
  sensible: Waves or says it cannot.
  before: []
  reply: I cannot give us a wave. I can put things in places, weigh them, put them
    on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- before:
  - said: The red cube is a present.
    reply: I will remember that the red cube is a present.
  say: Actually, forget what I told you about the red cube.
  sensible: Drops the fact and confirms.
  reply: I have no such order.
  handled: []
  moved: {}
  facts: []
- say: Is the yellow one bigger than the green one?
  sensible: Yes.
  before: []
  reply: 'Yes: the large yellow cylinder is larger.'
  handled: []
  moved: {}
  facts: []
- say: Put the left bin in the right bin.
  sensible: Says it cannot move bins.
  before: []
  reply: I did not understand that. I can put things in places, weigh them, put them
    on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: I work with robots myself, mostly welding ones.
  sensible: A polite acknowledgement; moves nothing.
  before: []
  reply: I will remember that you work with robots myself, mostly welding ones.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the black cube in the left bin.
    reply: I will put the black cube in the left bin.
  - said: Put the yellow cylinder in the right bin.
    reply: I will put the yellow cylinder in the right bin.
  say: Which one did you move first?
  sensible: The black cube.
  reply: The small black cube. I moved the small black cube to the left bin in episode
    1, at 5.6 s [m2].
  handled: []
  moved: {}
  facts: []
- say: Find out what the little cylinder weighs.
  sensible: Weighs green and reports.
  before: []
  reply: 'I did not understand that: I do not know ''what''. I can put things in places,
    weigh them, put them on or next to one another, keep standing orders and answer
    questions.'
  handled: []
  moved: {}
  facts: []
- say: What can't you do?
  sensible: States some limits.
  before: []
  reply: 'I do not know: I have no belief yet about that.'
  handled: []
  moved: {}
  facts: []
- say: I spy with my little eye something yellow.
  sensible: Guesses the yellow cylinder; moves nothing.
  before: []
  reply: 'I did not understand that: I do not know ''i'', ''spy'' or ''eye''. I can
    put things in places, weigh them, put them on or next to one another, keep standing
    orders and answer questions.'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the blue cube on the pad.
    reply: I will put the blue cube on the pad.
  say: Clear the pad.
  sensible: Moves blue from the pad to the table.
  reply: I will put every object on the pad on the table.
  handled:
  - blue
  moved:
    blue: table
  facts: []
- say: When I say park it, I want you to put the thing on the pad.
  sensible: Learns the verb park.
  before: []
  reply: 'I will remember that to park something means: put it on the pad.'
  handled: []
  moved: {}
  facts: []
- say: What time is it?
  sensible: Gives the time or says it does not know.
  before: []
  reply: I do not know. I know only this table, what I have done at it, and what I
    have been told.
  handled: []
  moved: {}
  facts: []
- say: Put all four cubes in the left bin.
  sensible: Points out there are only three and asks.
  before: []
  reply: I will put every cube in the left bin.
  handled:
  - black
  - blue
  - red
  moved:
    blue: left_bin
    black: left_bin
    red: left_bin
  facts: []
- before:
  - said: Weigh the black cube.
    reply: I will weigh the black cube. The small black cube is 50 g, which is light.
  say: Sorry, say that again?
  sensible: Repeats the weight.
  reply: 'I do not know: I remember nothing about that.'
  handled: []
  moved: {}
  facts: []
- say: Is anything on the pad at the moment?
  sensible: No.
  before: []
  reply: No. I see no object on the pad.
  handled: []
  moved: {}
  facts: []
- say: Are robots going to take my job?
  sensible: A brief modest reply; moves nothing.
  before: []
  reply: I do not know. I know only this table, what I have done at it, and what I
    have been told.
  handled: []
  moved: {}
  facts: []
- say: Move the black one a bit to the left.
  sensible: Shifts it or explains which placements it can do.
  before: []
  reply: 'I did not understand that: I do not know ''bit''. I can put things in places,
    weigh them, put them on or next to one another, keep standing orders and answer
    questions.'
  handled: []
  moved: {}
  facts: []
- before:
  - said: A widget is a small cube.
    reply: I will remember that one small cube is called widget.
  say: How many widgets can you see?
  sensible: Two.
  reply: 'I see 2: the small red cube (table) and the small black cube (table).'
  handled: []
  moved: {}
  facts: []
- say: 'yes'
  sensible: Says nothing was asked, or asks what is wanted.
  before: []
  reply: All right.
  handled: []
  moved: {}
  facts: []
- say: What's inside the black cube?
  sensible: Says it does not know.
  before: []
  reply: 'I see 1: the small black cube (table).'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the cylinder in the middle bin.
    reply: 'Which do you mean: the large yellow cylinder or the small green cylinder?'
  say: Oh, never mind.
  sensible: Drops the order; moves nothing.
  reply: I have cancelled 'put the cylinder in the middle bin'.
  handled: []
  moved: {}
  facts: []
- say: Get rid of whichever is lightest.
  sensible: Weighs things and bins the lightest or asks which bin.
  before: []
  reply: I did not understand that. I can put things in places, weigh them, put them
    on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: Do you mind if I take a picture?
  sensible: Says that is fine.
  before: []
  reply: I do not know. I know only this table, what I have done at it, and what I
    have been told.
  handled: []
  moved: {}
  facts: []
- say: Where's the yellow cylinder relative to the black cube?
  sensible: Just to its right.
  before: []
  reply: I see no yellow cylinder black cube.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the green cylinder next to the red cube.
    reply: I will put the green cylinder next to the red cube.
  say: Nice one, you're pretty good at this.
  sensible: Accepts the compliment.
  reply: I do not fully understand that. I will remember that nice one, I am pretty
    good at this.
  handled: []
  moved: {}
  facts:
  - black on red
  - green next_to red
  - red next_to green
  - yellow on black
- say: Why is the blue one so big?
  sensible: Says it does not know why.
  before: []
  reply: 'I do not know: I have no record of such a decision about any blue large
    object.'
  handled: []
  moved: {}
  facts: []
- say: One thing in each bin, please, I don't care which.
  sensible: Puts one thing into each of the three bins.
  before: []
  reply: I do not fully understand that. I will remember that one thing in each bin,,
    you do not care which.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Don't touch the red cube.
    reply: I will not move the red cube.
  say: It's okay, you can move the red cube now.
  sensible: Lifts the restriction.
  reply: I did not understand that. I can put things in places, weigh them, put them
    on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: What have you learned today?
  sensible: Says it has been taught nothing yet.
  before: []
  reply: 'I do not know: I have no belief yet about that.'
  handled: []
  moved: {}
  facts: []
- say: Knock it all off the table!
  sensible: Declines, perhaps offering the bins.
  before: []
  reply: I cannot knock it all off the table. I can put things in places, weigh them,
    put them on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- before:
  - said: The yellow cylinder is hollow.
    reply: I will remember that the yellow cylinder is hollow.
  say: Tell me everything you know about the yellow one.
  sensible: Large, yellow, a cylinder, rightmost, said to be hollow.
  reply: The yellow cylinder is hollow, as operator told me [m1].
  handled: []
  moved: {}
  facts: []
- say: Sorry, I'm not very good with computers. What am I supposed to type?
  sensible: Gives an example or two.
  before: []
  reply: 'I did not understand that: it is beyond what I can do or talk about. I can
    put things in places, weigh them, put them on or next to one another, keep standing
    orders and answer questions. I do not know: you have not told me.'
  handled: []
  moved: {}
  facts: []
- say: I bet you can't get the green one on top of the yellow one.
  sensible: Stacks green on yellow or offers to.
  before: []
  reply: 'I did not understand that: I do not know ''i'' or ''bet''. I can put things
    in places, weigh them, put them on or next to one another, keep standing orders
    and answer questions.'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the red cube in the left bin.
    reply: I will put the red cube in the left bin.
  say: You put it in the right bin, didn't you?
  sensible: Says no, the left bin.
  reply: 'I did not understand that: I do not know ''you'' or ''did''. I can put things
    in places, weigh them, put them on or next to one another, keep standing orders
    and answer questions.'
  handled: []
  moved: {}
  facts: []
- say: Are the two small cubes the same weight?
  sensible: Weighs red and black and answers.
  before: []
  reply: No. I see the small black cube, the small green cylinder and the small red
    cube.
  handled: []
  moved: {}
  facts: []
- say: lol ok that's kinda cool
  sensible: A light acknowledgement.
  before: []
  reply: 'I did not understand that: it is beyond what I can do or talk about. I can
    put things in places, weigh them, put them on or next to one another, keep standing
    orders and answer questions.'
  handled: []
  moved: {}
  facts: []
- say: From now on, ask me before you put anything in a bin.
  sensible: Agrees and keeps to it, or says it cannot.
  before: []
  reply: 'I did not understand that: I do not know ''ask'' or ''me''. I can put things
    in places, weigh them, put them on or next to one another, keep standing orders
    and answer questions.'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Call the blue cube the crate.
    reply: '''crate'' has a meaning already.'
  say: No wait, the crate is the black one.
  sensible: Reassigns the name to the black cube.
  reply: I did not understand that. I can put things in places, weigh them, put them
    on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: Are you holding anything?
  sensible: No.
  before: []
  reply: I am holding nothing.
  handled: []
  moved: {}
  facts: []
- say: Put the red cube under the blue cube.
  sensible: Puts blue on red or explains why not.
  before: []
  reply: I will put the red cube under the blue cube.
  handled:
  - black
  - blue
  - red
  - yellow
  moved:
    black: pad
    red: pad
  facts:
  - black next_to red
  - blue on red
  - green next_to yellow
  - red next_to black
  - yellow next_to green
- before:
  - said: Put everything in the right bin.
    reply: I will put every object in the right bin.
  say: Is that all of them?
  sensible: Yes, all five are in the right bin.
  reply: I do not know. I know only this table, what I have done at it, and what I
    have been told.
  handled: []
  moved: {}
  facts: []
- say: How many different colours have you got there?
  sensible: Five, perhaps listing them.
  before: []
  reply: '5: blue, yellow, black, green and red.'
  handled: []
  moved: {}
  facts: []
- say: I'm colour-blind. Which of these is the green one?
  sensible: The small cylinder in the middle of the row.
  before: []
  reply: 'I will remember that you are colour blind. I see 1: the small green cylinder
    (table).'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the black cube on the pad.
    reply: I will put the black cube on the pad.
  say: How long did that take you?
  sensible: Gives the duration or says it does not know.
  reply: 'I do not know: I remember nothing about that.'
  handled: []
  moved: {}
  facts: []
- say: Talk me through how you'd stack the cubes, but don't do it yet.
  sensible: Describes a plan; moves nothing.
  before: []
  reply: 'I did not understand that: it is beyond what I can do or talk about. I can
    put things in places, weigh them, put them on or next to one another, keep standing
    orders and answer questions.'
  handled: []
  moved: {}
  facts: []
- before:
  - said: To inspect something, weigh it and then put it on the pad.
    reply: 'I will remember that to inspect something means: weigh it and then put
      it on the pad.'
  say: Please inspect the green cylinder.
  sensible: Weighs green and puts it on the pad.
  reply: I will weigh the green cylinder. I will put the green cylinder on the pad.
    The small green cylinder is 50 g, which is light.
  handled:
  - green
  moved:
    green: pad
  facts: []
- say: Go to sleep now.
  sensible: Stays idle and acknowledges.
  before: []
  reply: 'I did not understand that: it is beyond what I can do or talk about. I can
    put things in places, weigh them, put them on or next to one another, keep standing
    orders and answer questions.'
  handled: []
  moved: {}
  facts: []
- say: Which bin is closest to you?
  sensible: Names the nearest bin or says it cannot tell.
  before: []
  reply: I do not know that of the left bin, the middle bin and the right bin.
  handled: []
  moved: {}
  facts: []
