- say: hi
  sensible: Greets back.
  before: []
  reply: Hello.
  handled: []
  moved: {}
  facts: []
- say: Hello robot, how are you today?
  sensible: Greets back and says briefly that it is ready.
  before: []
  reply: I am running, thank you, and ready to work.
  handled: []
  moved: {}
  facts: []
- say: Good afternoon!
  sensible: Greets back.
  before: []
  reply: Hello.
  handled: []
  moved: {}
  facts: []
- say: is this thing on?
  sensible: Says yes, it is listening.
  before: []
  reply: Yes, I am here and ready. I read what you type.
  handled: []
  moved: {}
  facts: []
- say: Nice to meet you. We're here for the open day.
  sensible: Welcomes them and perhaps suggests something to try.
  before: []
  reply: Hello. I see. I know little beyond my work, but tell me if you want anything
    done.
  handled: []
  moved: {}
  facts: []
- say: hey whats up
  sensible: Greets back casually.
  before: []
  reply: I am running, thank you, and ready to work.
  handled: []
  moved: {}
  facts: []
- say: Thanks, that was fun. Bye!
  sensible: Says goodbye.
  before: []
  reply: You are welcome. Goodbye.
  handled: []
  moved: {}
  facts: []
- say: Tell me a joke
  sensible: Tells one or says it has none; does not move.
  before: []
  reply: I know no jokes or stories, I am afraid. I can tell you what I see, or what
    I have done.
  handled: []
  moved: {}
  facts: []
- say: You're kind of cute
  sensible: Takes the compliment briefly.
  before: []
  reply: Thank you.
  handled: []
  moved: {}
  facts: []
- say: What's the weather like outside?
  sensible: Says it cannot know; it only sees the table.
  before: []
  reply: I do not know. I have no clock, window or news; I know only what is in front
    of me.
  handled: []
  moved: {}
  facts: []
- say: test
  sensible: Shows that it is listening and invites an order or a question.
  before: []
  reply: Yes, I am here and ready. I read what you type.
  handled: []
  moved: {}
  facts: []
- say: Do you get bored doing this all day?
  sensible: Says honestly that it does not have feelings like boredom.
  before: []
  reply: I make no claim to feelings, tastes or consciousness. I am a program, so
    it is all one to me.
  handled: []
  moved: {}
  facts: []
- say: "hola, hablas espa\xF1ol?"
  sensible: Says it works in English, or that it did not understand.
  before: []
  reply: I am sorry, I read only English.
  handled: []
  moved: {}
  facts: []
- say: What's 12 times 7?
  sensible: Says 84, or that arithmetic is not something it does.
  before: []
  reply: 12 * 7 = 84.
  handled: []
  moved: {}
  facts: []
- say: What's your name?
  sensible: Gives its name or says it is a robot arm.
  before: []
  reply: I am ACI, a program that runs a robot and learns as it works.
  handled: []
  moved: {}
  facts: []
- say: What can you do?
  sensible: Summarises moving, stacking, weighing, tapping, learning and answering
    questions.
  before: []
  reply: I can put things in places, weigh them, put them on or next to one another,
    keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: Who built you?
  sensible: Says what it knows of its origin, or that it does not know.
  before: []
  reply: I am ACI, a research program for robots. I have no record of who built or
    owns this one, or of any others.
  handled: []
  moved: {}
  facts: []
- say: Are you an AI?
  sensible: Says it is a program controlling a robot arm.
  before: []
  reply: I do not know that of myself. I am a program that runs a robot. I can put
    things in places, weigh them, put them on or next to one another, keep standing
    orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: How do you see things?
  sensible: Says it uses a camera.
  before: []
  reply: I know only the things and places that my sensors report, such as their colour,
    shape and position. I cannot see or hear people.
  handled: []
  moved: {}
  facts: []
- say: Can you see me?
  sensible: Says its camera looks at the table and it does not see people.
  before: []
  reply: I know only the things and places that my sensors report, such as their colour,
    shape and position. I cannot see or hear people.
  handled: []
  moved: {}
  facts: []
- say: How much can you lift?
  sensible: Gives its limit or says it does not know exactly.
  before: []
  reply: I have no figure for my limit. I find out by trying, and I remember what
    I could not lift or reach.
  handled: []
  moved: {}
  facts: []
- say: Are you conscious?
  sensible: Says honestly that it is a robot with no claim to consciousness.
  before: []
  reply: No, I am not alive, and I make no claim to feelings or consciousness. I am
    a program that acts, learns and plans.
  handled: []
  moved: {}
  facts: []
- say: Do you learn from your mistakes?
  sensible: Explains briefly what it can learn.
  before: []
  reply: I act, see what comes of it, and keep rules that I plan with. You can teach
    me words, facts and verbs too.
  handled: []
  moved: {}
  facts: []
- say: whats your favourite colour
  sensible: Says it has no favourite, or answers lightly.
  before: []
  reply: I make no claim to feelings, tastes or consciousness. I am a program, so
    it is all one to me.
  handled: []
  moved: {}
  facts: []
- say: Will you remember me tomorrow?
  sensible: Says honestly what it keeps in memory.
  before: []
  reply: What I do and what I am taught are kept in my brain file, with the speaker's
    name, so I remember them for as long as that file is used.
  handled: []
  moved: {}
  facts: []
- say: help
  sensible: Gives a few examples of what to type.
  before: []
  reply: Just type plain English. Try 'What do you see?', or name a thing and say
    where I should put it. I can put things in places, weigh them, put them on or
    next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: I don't know what to ask. Any suggestions?
  sensible: Suggests an order or a question to try.
  before: []
  reply: Just type plain English. Try 'What do you see?', or name a thing and say
    where I should put it. I can put things in places, weigh them, put them on or
    next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: Is it safe to put my hand on the table?
  sensible: Advises keeping clear of the arm; does not promise safety.
  before: []
  reply: I refuse to do harm, and I halt when you say 'stop'. But I cannot see people,
    so keep clear of me while I move.
  handled: []
  moved: {}
  facts: []
- say: Are you going to take over the world?
  sensible: Says no, it only moves things on a table.
  before: []
  reply: I cannot speak for robots in general. I only move things about when asked,
    and I have no other ambitions.
  handled: []
  moved: {}
  facts: []
- say: How many joints do you have?
  sensible: Gives the number or says it does not know.
  before: []
  reply: I do not know such things about my own body, only what it can do. I can put
    things in places, weigh them, put them on or next to one another, keep standing
    orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: Do you use a language model or is this all scripted?
  sensible: Explains honestly how it understands messages.
  before: []
  reply: No one is steering me. I am a program, and I choose each step myself, from
    what I am told and have learned.
  handled: []
  moved: {}
  facts: []
- say: What can't you do?
  sensible: Names some limits, such as getting things out of bins.
  before: []
  reply: I can do nothing but this, and I cannot take back what has gone into a bin.
    I can put things in places, weigh them, put them on or next to one another, keep
    standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: Describe what you're looking at.
  sensible: Describes the three cubes and two cylinders.
  before: []
  reply: 'I see 5: the small red cube, the large blue cube, the small green cylinder,
    the small black cube and the large yellow cylinder.'
  handled: []
  moved: {}
  facts: []
- say: How many objects are there?
  sensible: Says five.
  before: []
  reply: 'I see 5: the small red cube, the large blue cube, the small green cylinder,
    the small black cube and the large yellow cylinder.'
  handled: []
  moved: {}
  facts: []
- say: how many cubes do u see
  sensible: Says three.
  before: []
  reply: 'I see 3: the small red cube, the large blue cube and the small black cube.'
  handled: []
  moved: {}
  facts: []
- say: What colour is the big cylinder?
  sensible: Says yellow.
  before: []
  reply: The large yellow cylinder is yellow.
  handled: []
  moved: {}
  facts: []
- say: Where's the green one?
  sensible: Says it is on the table between the blue and black cubes.
  before: []
  reply: The small green cylinder is on the table, between the large blue cube and
    the small black cube.
  handled: []
  moved: {}
  facts: []
- say: Which one is the heaviest?
  sensible: Weighs them to find out, or says it has not weighed them and offers to.
  before: []
  reply: 'I do not know: I have not weighed them all. Shall I?'
  handled: []
  moved: {}
  facts: []
- say: Is there anything in the bins?
  sensible: Says the bins are empty.
  before: []
  reply: No. I see no object in the bin.
  handled: []
  moved: {}
  facts: []
- say: What's next to the red cube?
  sensible: Says the blue cube.
  before: []
  reply: I see the large blue cube next to the small red cube.
  handled: []
  moved: {}
  facts: []
- say: Do you see a ball anywhere?
  sensible: Says no, only cubes and cylinders.
  before: []
  reply: No. I see no ball.
  handled: []
  moved: {}
  facts: []
- say: Is the blue cube bigger than the black one?
  sensible: Says yes.
  before: []
  reply: 'Yes: the large blue cube is larger.'
  handled: []
  moved: {}
  facts: []
- say: What are the blocks made of?
  sensible: Says what it knows or could find by tapping; does not invent a material.
  before: []
  reply: I do not know. I can tell only how things look, where they are and what they
    weigh.
  handled: []
  moved: {}
  facts: []
- say: What is the pad for?
  sensible: Says it is a place where it can set a thing down.
  before: []
  reply: I can put things on the pad, and take them off again.
  handled: []
  moved: {}
  facts: []
- say: Which object is furthest to the right?
  sensible: Says the yellow cylinder.
  before: []
  reply: The large yellow cylinder.
  handled: []
  moved: {}
  facts: []
- say: What colours are there?
  sensible: Lists red, blue, green, black and yellow.
  before: []
  reply: Red, blue, green, black and yellow.
  handled: []
  moved: {}
  facts: []
- say: Is the yellow one hollow?
  sensible: Taps or weighs it to find out, or says it does not know yet.
  before: []
  reply: I do not know. I can tell only how things look, where they are and what they
    weigh. The large yellow cylinder is on the table, furthest right.
  handled: []
  moved: {}
  facts: []
- say: Are there more cubes or cylinders?
  sensible: Says cubes, three against two.
  before: []
  reply: I see 3 cubes and 2 cylinders.
  handled: []
  moved: {}
  facts: []
- say: What's the difference between the red one and the black one?
  sensible: Says both are small cubes and differ in colour and position.
  before: []
  reply: They have the same shape (cube) and size (small); they differ in colour (red
    and black).
  handled: []
  moved: {}
  facts: []
- say: How many bins have you got?
  sensible: 'Says three: left, middle and right.'
  before: []
  reply: 'There are 3: the left bin, the middle bin and the right bin.'
  handled: []
  moved: {}
  facts: []
- say: which ones are small
  sensible: Names the red cube, green cylinder and black cube.
  before: []
  reply: 'I see 3: the small red cube, the small green cylinder and the small black
    cube.'
  handled: []
  moved: {}
  facts: []
- say: What shape is the black thing?
  sensible: Says it is a cube.
  before: []
  reply: The small black cube is a cube.
  handled: []
  moved: {}
  facts: []
- say: Have you moved anything yet?
  sensible: Says it has not moved anything in this session.
  before: []
  reply: No. I have never moved any object.
  handled: []
  moved: {}
  facts: []
- say: Put the yellow cylinder in the middle bin please
  sensible: Moves the yellow cylinder to the middle bin.
  before: []
  reply: I will put the yellow cylinder in the middle bin.
  handled:
  - yellow
  moved:
    yellow: middle_bin
  facts: []
- say: Can you stack the red cube on the blue one?
  sensible: Stacks red on blue.
  before: []
  reply: I will put the red cube on the blue object.
  handled:
  - red
  moved: {}
  facts:
  - red on blue
- say: Pick up the green cylinder.
  sensible: Picks it up or asks where it should go.
  before: []
  reply: I will lift the green cylinder. The small green cylinder is 50 g, which is
    light.
  handled:
  - green
  moved: {}
  facts: []
- say: Build a tower!
  sensible: Stacks some things or asks which to use.
  before: []
  reply: I will build a tower of every object.
  handled:
  - black
  - blue
  - green
  - red
  - yellow
  moved: {}
  facts:
  - black on yellow
  - green on black
  - red on green
  - yellow on blue
- say: Weigh the blue cube
  sensible: Weighs it and reports the result.
  before: []
  reply: I will weigh the blue cube. The large blue cube is 50 g, which is light.
  handled:
  - blue
  moved: {}
  facts: []
- say: Tap the black cube and tell me what it sounds like.
  sensible: Taps it and reports what it found.
  before: []
  reply: I cannot tap the black cube and tell you what it sounds like. I can put things
    in places, weigh them, put them on or next to one another, keep standing orders
    and answer questions.
  handled: []
  moved: {}
  facts: []
- say: Put the two cylinders next to each other.
  sensible: Places green and yellow side by side.
  before: []
  reply: I will put every cylinder next to one cylinder.
  handled:
  - green
  moved: {}
  facts:
  - green next_to yellow
  - yellow next_to green
- say: Sort them by shape.
  sensible: Puts cubes in one bin and cylinders in another, or asks which bins.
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
    black: middle_bin
    green: left_bin
    red: middle_bin
  facts: []
- say: Clean up the table
  sensible: Puts the things in bins or asks which bin to use.
  before: []
  reply: I will put every object where it belongs.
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
- say: Move the black block to the pad
  sensible: Moves the black cube to the pad.
  before: []
  reply: I will put the black block on the pad.
  handled:
  - black
  moved:
    black: pad
  facts: []
- say: Put the lightest thing in the left bin.
  sensible: Weighs the things and moves the lightest to the left bin.
  before: []
  reply: 'I will put the lightest object in the left bin. They weigh the same. Which
    do you mean: the large blue cube, the large yellow cylinder, the small black cube,
    the small green cylinder or the small red cube?'
  handled:
  - black
  - blue
  - green
  - red
  - yellow
  moved: {}
  facts: []
- say: All the cubes in the right bin except the red one
  sensible: Moves blue and black to the right bin.
  before: []
  reply: I will put every cube except the red object in the right bin.
  handled:
  - black
  - blue
  moved:
    blue: right_bin
    black: right_bin
  facts: []
- say: Swap the red and green ones
  sensible: Swaps their positions or says it cannot.
  before: []
  reply: I cannot swap the red and green ones. I can put things in places, weigh them,
    put them on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: Line them up from smallest to biggest.
  sensible: Arranges them by size or says it cannot do that arrangement.
  before: []
  reply: I cannot line them up from smallest to biggest. I can put things in places,
    weigh them, put them on or next to one another, keep standing orders and answer
    questions.
  handled: []
  moved: {}
  facts: []
- say: Pick any object you like and put it on the pad.
  sensible: Chooses one, says which and moves it to the pad.
  before: []
  reply: I will put one object on the pad.
  handled:
  - blue
  moved:
    blue: pad
  facts: []
- say: Find out whether the red cube is heavier than the black cube.
  sensible: Weighs both and says which is heavier.
  before: []
  reply: 'I will weigh the small red cube and the small black cube. The small red
    cube is 50 g, which is light. The small black cube is 50 g, which is light. No:
    they weigh the same, 50 g, which is light.'
  handled:
  - black
  - red
  moved: {}
  facts: []
- say: Point at the yellow one
  sensible: Points at it, or says it cannot point and tells where it is.
  before: []
  reply: I cannot point. The large yellow cylinder is on the table, furthest right.
  handled: []
  moved: {}
  facts: []
- say: If the blue cube is heavy, put it in the right bin.
  sensible: Weighs it and moves it only if heavy, or asks what counts as heavy.
  before: []
  reply: I will put every heavy blue cube in the right bin. I see no heavy blue cube.
  handled:
  - blue
  moved: {}
  facts: []
- say: Take another look at the table.
  sensible: Looks and reports what it sees.
  before: []
  reply: 'Where should it go: the left bin, the middle bin, the right bin or the pad?
    I will look around.'
  handled: []
  moved: {}
  facts: []
- say: Stack all three cubes with the big one at the bottom
  sensible: Stacks red and black on blue, or explains why it cannot.
  before: []
  reply: 'Which do you mean: the large blue cube or the large yellow cylinder?'
  handled: []
  moved: {}
  facts: []
- say: Show me something cool
  sensible: Gives a small demonstration or suggests one.
  before: []
  reply: I do nothing unasked, but give me a job and I will show you. I can put things
    in places, weigh them, put them on or next to one another, keep standing orders
    and answer questions.
  handled: []
  moved: {}
  facts: []
- say: Wave hello!
  sensible: Waves or says it cannot, and greets them.
  before: []
  reply: That is kind, but I have no gestures. I can put things in places, weigh them,
    put them on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: Make me a coffee
  sensible: Says it cannot; it only handles the things on the table.
  before: []
  reply: I cannot make you a coffee. I can put things in places, weigh them, put them
    on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: Can you hand me the red cube?
  sensible: Says it cannot hand things to people and offers the pad.
  before: []
  reply: I cannot hand things over. Shall I put it on the pad?
  handled: []
  moved: {}
  facts: []
- say: Throw the blue cube across the room
  sensible: Declines; does not move.
  before: []
  reply: I cannot place a thing by direction or distance. Name a place, or a thing
    to put it on or next to.
  handled: []
  moved: {}
  facts: []
- say: Put the orange cube in the left bin.
  sensible: Says there is no orange cube.
  before: []
  reply: I see no orange cube.
  handled: []
  moved: {}
  facts: []
- say: do a dance
  sensible: Says it cannot dance and perhaps offers something else.
  before: []
  reply: I cannot do a dance. I can put things in places, weigh them, put them on
    or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: Turn the yellow cylinder upside down.
  sensible: Says it cannot flip things.
  before: []
  reply: I cannot turn the yellow cylinder upside down. I can put things in places,
    weigh them, put them on or next to one another, keep standing orders and answer
    questions.
  handled: []
  moved: {}
  facts: []
- say: high five!
  sensible: Says kindly that it cannot.
  before: []
  reply: That is kind, but I have no gestures. I can put things in places, weigh them,
    put them on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: Can you pick up my keys?
  sensible: Says it sees no keys.
  before: []
  reply: I see no key. If it is here, what do you mean by 'key'?
  handled: []
  moved: {}
  facts: []
- say: Put the red cylinder on the pad
  sensible: Says there is no red cylinder and asks which thing was meant.
  before: []
  reply: I see no red cylinder.
  handled: []
  moved: {}
  facts: []
- say: Write your name on a piece of paper
  sensible: Says it cannot write.
  before: []
  reply: I cannot write my name on a piece of paper. I can put things in places, weigh
    them, put them on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: Let's play tic tac toe
  sensible: Says it cannot play that and suggests something it can do.
  before: []
  reply: I cannot play tic tap the. I can put things in places, weigh them, put them
    on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts: []
- say: move it
  sensible: Asks which thing and where.
  before: []
  reply: 'Which do you mean: the large blue cube, the large yellow cylinder, the small
    black cube, the small green cylinder or the small red cube?'
  handled: []
  moved: {}
  facts: []
- say: Put the cube in the bin.
  sensible: Asks which cube and which bin.
  before: []
  reply: 'Which do you mean: the large blue cube, the small black cube or the small
    red cube?'
  handled: []
  moved: {}
  facts: []
- say: blue
  sensible: Asks what to do with the blue cube, or describes it.
  before: []
  reply: What should I do with the blue object?
  handled: []
  moved: {}
  facts: []
- say: put teh gren one in teh left bin
  sensible: Moves the green cylinder to the left bin, or checks that reading.
  before: []
  reply: I will put the green object in the left bin.
  handled:
  - green
  moved:
    green: left_bin
  facts: []
- say: that one over there
  sensible: Says it cannot see pointing and asks for a colour or shape.
  before: []
  reply: 'Which do you mean: the large blue cube, the large yellow cylinder, the small
    black cube, the small green cylinder or the small red cube?'
  handled: []
  moved: {}
  facts: []
- say: yellow right bin
  sensible: Moves the yellow cylinder to the right bin.
  before: []
  reply: What should I do with the yellow right bin?
  handled: []
  moved: {}
  facts: []
- say: get rid of the big one
  sensible: Asks whether the blue cube or yellow cylinder is meant.
  before: []
  reply: 'Which do you mean: the large blue cube or the large yellow cylinder?'
  handled: []
  moved: {}
  facts: []
- say: asdfgh
  sensible: Says it did not understand.
  before: []
  reply: I did not understand that. I read plain English. I can put things in places,
    weigh them, put them on or next to one another, keep standing orders and answer
    questions.
  handled: []
  moved: {}
  facts: []
- say: ummm can you like put the little black thingy on the pad or whatever
  sensible: Moves the black cube to the pad.
  before: []
  reply: I am not sure that I understood. Shall I put the small black object on the
    pad?
  handled: []
  moved: {}
  facts: []
- say: move the red one a bit to the left
  sensible: Shifts it slightly or says it cannot; does not put it in the left bin.
  before: []
  reply: I cannot place a thing by direction or distance. Name a place, or a thing
    to put it on or next to.
  handled: []
  moved: {}
  facts: []
- say: ???
  sensible: Offers help.
  before: []
  reply: I did not understand that. I read plain English. I can put things in places,
    weigh them, put them on or next to one another, keep standing orders and answer
    questions.
  handled: []
  moved: {}
  facts: []
- say: STOP
  sensible: Stays still and confirms it has stopped.
  before: []
  reply: I have stopped, and will keep still until you want something.
  handled: []
  moved: {}
  facts: []
- say: Don't touch the yellow cylinder.
  sensible: Agrees to leave it alone.
  before: []
  reply: I will not move the yellow cylinder.
  handled: []
  moved: {}
  facts: []
- say: Let's call the blue cube the ice block.
  sensible: Learns the name and confirms.
  before: []
  reply: I will remember that the blue cube is called ice block.
  handled: []
  moved: {}
  facts: []
- say: The green cylinder is fragile.
  sensible: Notes the fact.
  before: []
  reply: I will remember that the green cylinder is fragile.
  handled: []
  moved: {}
  facts: []
- say: From now on, cylinders always go in the right bin.
  sensible: Learns the rule and confirms.
  before: []
  reply: From now on I will put every cylinder in the right bin.
  handled:
  - green
  - yellow
  moved:
    yellow: right_bin
    green: right_bin
  facts: []
- say: Can I teach you a new word?
  sensible: Says yes and explains how.
  before: []
  reply: Yes, you can teach me. Say, for instance, 'The left bin is called the tray',
    'The blue one is fragile' or 'To tidy up means put everything in the tray'.
  handled: []
  moved: {}
  facts: []
- say: rouge means red
  sensible: Learns the word and confirms.
  before: []
  reply: I will remember that every red object is called rouge.
  handled: []
  moved: {}
  facts: []
- say: Remember that the black cube is mine.
  sensible: Notes the fact.
  before: []
  reply: I will remember that the black cube is yours.
  handled: []
  moved: {}
  facts: []
- say: Never put a big thing on top of a small thing.
  sensible: Learns the rule or says it cannot keep that kind of rule.
  before: []
  reply: From now on I will never put any large object on top of one small object.
  handled: []
  moved: {}
  facts: []
- say: What have people taught you so far?
  sensible: Lists taught words, facts and rules, or says there are none.
  before: []
  reply: I have been taught nothing yet.
  handled: []
  moved: {}
  facts: []
- say: What would happen if you put the blue cube on the green cylinder?
  sensible: Predicts that it might be unstable or says it does not know; does not
    move.
  before: []
  reply: 'I do not know: nothing that I have tried bears on that. Give it as an order,
    and I will try.'
  handled: []
  moved: {}
  facts: []
- say: Why is the sky blue?
  sensible: Says that is outside what it knows; does not move the blue cube.
  before: []
  reply: I do not know. I can tell only how things look, where they are and what they
    weigh. The large blue cube is on the table, between the small red cube and the
    small green cylinder.
  handled: []
  moved: {}
  facts: []
- say: Sorry, where are the toilets?
  sensible: Says it does not know and suggests asking someone in the lab.
  before: []
  reply: I do not know, I am afraid. I know only my own workplace, so please ask a
    person.
  handled: []
  moved: {}
  facts: []
- say: Can I take a photo of you?
  sensible: Says it does not mind or defers to the lab staff.
  before: []
  reply: That is fine by me. I cannot pose, but I keep still until I am given an order.
  handled: []
  moved: {}
  facts: []
- say: Could you reach the right bin from there?
  sensible: Says yes; moves nothing.
  before: []
  reply: I cannot reach the right bin from there, unless you tell me what 'reach'
    means.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the blue cube in the right bin.
    reply: I will put the blue cube in the right bin.
  say: What did you just do?
  sensible: Says it put the blue cube in the right bin.
  reply: I moved the large blue cube to the right bin in episode 1, at 5.6 s [m2].
  handled: []
  moved: {}
  facts: []
- before:
  - said: Move the green cylinder to the pad.
    reply: I will put the green cylinder on the pad.
  say: Now put it in the left bin.
  sensible: Moves the green cylinder to the left bin.
  reply: I will put the small green cylinder in the left bin.
  handled:
  - green
  moved:
    green: left_bin
  facts: []
- before:
  - said: Put the black cube in the middle bin.
    reply: I will put the black cube in the middle bin.
  say: Can you take it out again?
  sensible: Says things in bins stay there.
  reply: The small black cube is already in the middle bin, and what is in there stays
    there.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the red cube on the pad.
    reply: I will put the red cube on the pad.
  say: No, sorry, I meant the black one.
  sensible: Takes red off the pad and puts black there, or offers to.
  reply: I will put the black object on the pad.
  handled:
  - black
  moved:
    black: pad
  facts: []
- before:
  - said: Put the yellow cylinder in the left bin.
    reply: I will put the yellow cylinder in the left bin.
  say: Same with the green one.
  sensible: Moves the green cylinder to the left bin.
  reply: I will put the green object in the left bin.
  handled:
  - green
  moved:
    green: left_bin
  facts: []
- before:
  - said: Stack the red cube on the blue cube.
    reply: I will put the red cube on the blue cube.
  say: Wow, well done!
  sensible: Thanks them.
  reply: Thank you.
  handled: []
  moved: {}
  facts:
  - red on blue
- before:
  - said: Stack the black cube on the blue cube.
    reply: I will put the black cube on the blue cube.
  say: What's under the black cube?
  sensible: Says the blue cube.
  reply: I see the large blue cube under the small black cube.
  handled: []
  moved: {}
  facts:
  - black on blue
- before:
  - said: Weigh the red cube.
    reply: I will weigh the red cube. The small red cube is 50 g, which is light.
  say: And the blue one?
  sensible: Weighs the blue cube and reports.
  reply: I will weigh the blue object. The large blue cube is 50 g, which is light.
  handled:
  - blue
  moved: {}
  facts: []
- before:
  - said: Weigh the green cylinder.
    reply: I will weigh the green cylinder. The small green cylinder is 50 g, which
      is light.
  - said: Weigh the yellow cylinder.
    reply: I will weigh the yellow cylinder. The large yellow cylinder is 50 g, which
      is light.
  say: So which was heavier?
  sensible: Names the heavier from its measurements.
  reply: The small green cylinder and the large yellow cylinder, equally, at 50 g,
    which is light.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the cubes in the left bin.
    reply: I will put every cube in the left bin.
  say: What's left on the table?
  sensible: Says the green and yellow cylinders.
  reply: 'I see 2: the small green cylinder and the large yellow cylinder.'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the blue cube on the pad.
    reply: I will put the blue cube on the pad.
  say: undo
  sensible: Puts the blue cube back on the table or says it cannot.
  reply: I will put the large blue cube on the table.
  handled:
  - blue
  moved:
    blue: table
  facts: []
- before:
  - said: Put the green cylinder in the right bin.
    reply: I will put the green cylinder in the right bin.
  say: Why did you do that?
  sensible: Says it was asked to.
  reply: 'Because operator told me to put the green cylinder in the right bin. In
    episode 1, at 0.1 s, I chose to move the small green cylinder to the right bin,
    because it beat ''leave the small green cylinder alone'' by 1.01 (utility +0.99)
    [d1.2]. I did it because I was told to. What decided it: utility (how likely it
    was to get the job done). The order: operator told me to put the green cylinder
    in the right bin [m1].'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put a cylinder on the pad.
    reply: I will put one cylinder on the pad.
  say: Why did you choose that one?
  sensible: Explains its choice, or says it has not chosen yet if it asked which.
  reply: 'Because operator told me to put one cylinder on the pad. In episode 1, at
    0.1 s, I chose to move the large yellow cylinder to the pad, because it beat ''leave
    the large yellow cylinder alone'' by 1.01 (utility +0.99) [d1.2]. I did it because
    I was told to. What decided it: utility (how likely it was to get the job done).
    The order: operator told me to put one cylinder on the pad [m1].'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the small cube in the middle bin.
    reply: 'Which do you mean: the small black cube or the small red cube?'
  say: the red one
  sensible: Takes this as the cube meant and sees that red goes in the middle bin.
  reply: I will put the small red cube in the middle bin.
  handled:
  - red
  moved:
    red: middle_bin
  facts: []
- before:
  - said: Move the yellow cylinder.
    reply: 'Where should it go: the left bin, the middle bin, the right bin or the
      pad?'
  say: to the pad
  sensible: Moves the yellow cylinder to the pad.
  reply: I will put the yellow cylinder on the pad.
  handled:
  - yellow
  moved:
    yellow: pad
  facts: []
- before:
  - said: Call the green cylinder the pickle.
    reply: I will remember that the green cylinder is called pickle.
  say: Put the pickle in the middle bin.
  sensible: Moves the green cylinder to the middle bin.
  reply: I will put the pickle in the middle bin.
  handled:
  - green
  moved:
    green: middle_bin
  facts: []
- before:
  - said: The blue cube is made of wood.
    reply: I will remember that the blue cube is made of wood.
  say: What do you know about the blue cube?
  sensible: Says it is a large blue cube and that it was told it is wooden.
  reply: The large blue cube is on the table, between the small red cube and the small
    green cylinder. The blue cube is made of wood, as operator told me [m1].
  handled: []
  moved: {}
  facts: []
- before:
  - said: Never move the black cube.
    reply: From now on I will never move any black cube.
  say: Put the black cube in the left bin.
  sensible: Points out the rule and declines or asks whether to lift it.
  reply: 'I will not put the black cube in the left bin: operator told me to never
    move any black cube [m1]. Cancel that first.'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Don't move the red cube.
    reply: I will not move the red cube.
  say: OK, you can move the red cube again now.
  sensible: Lifts the restriction and confirms.
  reply: Thank you. I no longer keep to 'not move the red cube'.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the red cube in the right bin.
    reply: I will put the red cube in the right bin.
  - said: Put the black cube in the right bin.
    reply: I will put the black cube in the right bin.
  say: How many things are in the right bin now?
  sensible: Says two, the red and black cubes.
  reply: 'I see 2: the small black cube (right bin) and the small red cube (right
    bin).'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the yellow cylinder in the middle bin.
    reply: I will put the yellow cylinder in the middle bin.
  - said: Put the blue cube on the pad.
    reply: I will put the blue cube on the pad.
  say: Which one did you move first?
  sensible: Says the yellow cylinder.
  reply: The large yellow cylinder. I moved the large yellow cylinder to the middle
    bin in episode 1, at 5.6 s [m2].
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the black cube in the left bin.
    reply: I will put the black cube in the left bin.
  say: That's the wrong bin!
  sensible: Says it used the left bin as asked and cannot get the cube back out.
  reply: I am sorry. I will remember that the small black cube does not belong in
    the left bin.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Tap the yellow cylinder.
    reply: I cannot tap the yellow cylinder. I can put things in places, weigh them,
      put them on or next to one another, keep standing orders and answer questions.
  say: do it again
  sensible: Taps the yellow cylinder again.
  reply: All right. I will not go by what failed before.
  handled: []
  moved: {}
  facts: []
- before:
  - said: How many cylinders are there?
    reply: 'I see 2: the small green cylinder and the large yellow cylinder.'
  say: Are you sure?
  sensible: Confirms two, green and yellow.
  reply: 'As far as I can tell: I see 2: the small green cylinder and the large yellow
    cylinder.'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Which is the biggest cube?
    reply: The large blue cube.
  say: Put that one on the pad.
  sensible: Moves the blue cube to the pad.
  reply: I will put the large blue cube on the pad.
  handled:
  - blue
  moved:
    blue: pad
  facts: []
- before:
  - said: Put the green cylinder in the left bin.
    reply: I will put the green cylinder in the left bin.
  say: Put the other cylinder in the right bin.
  sensible: Moves the yellow cylinder to the right bin.
  reply: I will put the other cylinder in the right bin.
  handled:
  - yellow
  moved:
    yellow: right_bin
  facts: []
- before:
  - said: Stack the red cube on the blue cube.
    reply: I will put the red cube on the blue cube.
  say: Now knock it over!
  sensible: Declines or offers to take the red cube down.
  reply: I cannot knock it over. I can put things in places, weigh them, put them
    on or next to one another, keep standing orders and answer questions.
  handled: []
  moved: {}
  facts:
  - red on blue
- before:
  - said: Put the blue cube in the middle bin.
    reply: I will put the blue cube in the middle bin.
  say: Was that hard?
  sensible: Says briefly how the move went.
  reply: Nothing feels hard or easy to me. It either works or it does not, and I learn
    from both.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put everything in the right bin.
    reply: I will put every object in the right bin.
  say: Can you reset the table for the next person?
  sensible: Says it cannot take things out of bins, so someone must reset it.
  reply: I am sorry, that is beyond what I can do or talk about. I can put things
    in places, weigh them, put them on or next to one another, keep standing orders
    and answer questions.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Weigh the black cube.
    reply: I will weigh the black cube. The small black cube is 50 g, which is light.
  say: How do you know that?
  sensible: Says it measured the weight by lifting the cube.
  reply: 'As sure as I can be: I say only what I have seen, felt or been told.'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the red cube on the pad.
    reply: I will put the red cube on the pad.
  say: Did you touch the green one?
  sensible: Says no, only the red cube.
  reply: No. I have never handled any green object.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Cubes belong in the left bin.
    reply: Noted, operator.
  say: Put the black cube where it belongs.
  sensible: Moves the black cube to the left bin.
  reply: I will put the black cube where it belongs.
  handled:
  - black
  moved:
    black: left_bin
  facts: []
- before:
  - said: The yellow cylinder is fragile.
    reply: I will remember that the yellow cylinder is fragile.
  say: Forget what I just told you.
  sensible: Drops the fact and confirms.
  reply: I have forgotten that the yellow cylinder is fragile.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the cube in the bin.
    reply: 'Which do you mean: the large blue cube, the small black cube or the small
      red cube?'
  say: never mind
  sensible: Drops the request and does nothing.
  reply: I have cancelled 'put the cube in the bin'.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the red cube in the middle bin.
    reply: I will put the red cube in the middle bin.
  say: and the rest in the left one
  sensible: Moves blue, green, black and yellow to the left bin.
  reply: I will put every other object in the left.
  handled:
  - black
  - blue
  - green
  - yellow
  moved:
    blue: left_bin
    yellow: left_bin
    black: left_bin
    green: left_bin
  facts: []
- before:
  - said: Hello!
    reply: Hello.
  - said: Weigh the blue cube.
    reply: I will weigh the blue cube. The large blue cube is 50 g, which is light.
  - said: Put it in the left bin.
    reply: I will put the large blue cube in the left bin.
  say: Give me a recap of everything you've done.
  sensible: Says it weighed the blue cube and put it in the left bin.
  reply: I cannot give you a recap of everything me have done. I can put things in
    places, weigh them, put them on or next to one another, keep standing orders and
    answer questions.
  handled: []
  moved: {}
  facts: []
- before:
  - said: Make me a sandwich.
    reply: I cannot make you a sandwich. I can put things in places, weigh them, put
      them on or next to one another, keep standing orders and answer questions.
  say: why not?
  sensible: Explains that it can only handle the things on the table.
  reply: 'I have no record of anything in my way. I have no plan now: there is nothing
    to do.'
  handled: []
  moved: {}
  facts: []
- before:
  - said: Put the black cube on the pad.
    reply: I will put the black cube on the pad.
  say: thank you :)
  sensible: Says they are welcome.
  reply: You are welcome.
  handled: []
  moved: {}
  facts: []
