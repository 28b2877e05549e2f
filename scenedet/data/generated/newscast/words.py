"""What is said in generated newscasts. None of it happened."""

from typing import NamedTuple


class Topic(NamedTuple):
    scenery: str
    headline: str
    role: str  # of whoever is interviewed
    sentences: list[str]


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.strip().splitlines()]


PLACES = ("Northfield", "Eastmoor", "Westbrook", "Southgate", "Millhaven", "Oakridge", "Lakeside")
NUMBERS = ("three", "five", "eight", "twelve", "twenty", "forty", "sixty", "ninety")
TOPICS = (
    Topic("sea", "FLOODS HIT {place}", "RIVER WARDEN", _lines("""
        The river burst its banks in {place} after a night of heavy rain.
        Flood water has reached {number} homes along the river.
        Crews in boats carried families away from the rising water.
        Volunteers are filling sandbags to hold the flood barrier.
        Pumps have been running all day to drain the flooded streets.
        More rain is forecast, and the river has not yet peaked.
        The flood has left thick mud in cellars across {place}.
        Insurers expect the water damage to take months to repair.""")),
    Topic("city", "{place} GOES TO THE POLLS", "ELECTION OFFICER", _lines("""
        Voters in {place} are choosing a new mayor and council.
        The latest poll puts the two candidates {number} votes apart.
        Both parties spent the last day of the campaign knocking on doors.
        Turnout at the polling stations is higher than at the last election.
        The opposition candidate has promised voters lower taxes.
        Counting of the ballots begins as soon as the polls close.
        The mayor defended the council's record in a heated debate.
        A recount is likely if the vote in {place} stays this close.""")),
    Topic("pitch", "CUP DRAMA FOR {place}", "TEAM COACH", _lines("""
        A late goal has sent {place} through to the cup final.
        The striker scored twice in the second half of the match.
        The coach praised the players for their best game of the season.
        Fans queued for {number} hours to buy tickets for the stadium.
        The goalkeeper saved a penalty just before the final whistle.
        An ankle injury may keep the team captain out of the next match.
        The referee sent off a defender after a reckless tackle.
        The win lifts the club to the top of the league table.""")),
    Topic("city", "SHARES FALL IN {place}", "MARKET ANALYST", _lines("""
        Shares fell sharply on the {place} stock exchange.
        The central bank has raised interest rates to fight inflation.
        Investors sold bank shares after a warning about profits.
        The market index closed {number} points lower.
        Higher rates will make mortgages and business loans dearer.
        Economists fear that rising prices could bring a recession.
        Traders moved their money out of shares and into bonds.
        The bank says that inflation should ease as the economy slows.""")),
    Topic("hills", "WILDFIRE NEAR {place}", "FIRE CHIEF", _lines("""
        A wildfire is burning through the forest above {place}.
        Strong winds drove the flames across {number} acres of dry woodland.
        Firefighters are cutting down trees to starve the blaze.
        Helicopters have been dropping water on the fire since dawn.
        Thick smoke has forced villages near the forest to evacuate.
        Investigators believe that a campfire started the blaze.
        The fire chief says that half of the flames are now contained.
        Ash and embers are still falling on the edge of {place}.""")),
    Topic("city", "{place} HOSPITAL UNDER STRAIN", "SENIOR NURSE", _lines("""
        The hospital in {place} has run out of beds for new patients.
        Doctors blame an early wave of flu for the crowded wards.
        Some patients waited {number} hours for emergency treatment.
        Nurses are working double shifts to care for the sick.
        Clinics are offering a free vaccine against the virus.
        Routine surgery has been put off to make room on the wards.
        Health officials ask anyone with mild symptoms to stay at home.
        The hospital hopes to hire more doctors and nurses by spring.""")),
    Topic("hills", "POOR HARVEST IN {place}", "FARMER", _lines("""
        Farmers around {place} are facing their worst harvest in years.
        The drought has shrivelled wheat and barley in the fields.
        Some farms have sold {number} cattle for lack of feed.
        The soil is too dry for planting next season's crops.
        Growers want permission to irrigate their orchards.
        A smaller grain harvest will push up the price of bread.
        The farmers' union is asking for aid to survive the drought.
        Tractors stand idle in barns that should be full of hay.""")),
    Topic("sea", "FERRY STRIKE IN {place}", "UNION LEADER", _lines("""
        A strike has stopped every ferry in the port of {place}.
        Dock workers walked out in a dispute over pay and pensions.
        The union has rejected an offer from the shipping company.
        Passengers have been stranded at the harbour for {number} hours.
        Cargo ships are waiting at anchor outside the port.
        Talks between the union and the ferry owners resume in the morning.
        Pickets at the dock gates say that the strike will go on.
        Island shops are running short without the daily ferry.""")),
    Topic("city", "{place} ROBBERY TRIAL", "PROSECUTOR", _lines("""
        The trial of a gang of jewel thieves has opened in {place}.
        Prosecutors told the jury that the robbery took {number} minutes.
        Police found the stolen diamonds hidden in a getaway van.
        A witness told the court that the robbers wore masks.
        Defence lawyers say that the evidence against them is weak.
        The judge has refused bail for all of the accused.
        Detectives made the arrests after matching a fingerprint.
        If the jury finds them guilty they face long prison sentences.""")),
    Topic("hills", "ROCKET LIFTS OFF AT {place}", "FLIGHT ENGINEER", _lines("""
        A rocket has lifted off from the launch pad at {place}.
        The satellite reached orbit {number} minutes after the launch.
        Engineers cheered in mission control as the booster separated.
        Its telescope will search for planets around distant stars.
        A faulty engine valve had twice delayed the countdown.
        Scientists expect the first pictures from space within weeks.
        The spacecraft has now unfolded its solar panels.
        Astronomers say that the mission will map the whole galaxy.""")),
)  # fmt: skip
ANY_STORY = _lines("""
    Officials say that it is too early to know what happens next.
    People here have never seen anything quite like it.
    A full statement is expected later in the week.
    Not everyone agrees, and many questions remain.
    It has been a long day for everyone involved.
    The news spread quickly through the town.
    Much now depends on the next few days.
    Something similar happened {number} years ago.
    Nobody was willing to talk about the cost.
    For many, it did not come as a surprise.
    Those in charge have asked for patience.
    The details are still coming in.""")
ADVERTS = {
    "SOFT SLEEP": _lines("""
        Wake up rested on our softest mattress ever.
        Try it at home for a hundred nights, with free delivery."""),
    "MORNING ROAST": _lines("""
        Start your day with the rich taste of freshly roasted coffee.
        Pick up a jar today, and get a second one free."""),
    "CITY CAR": _lines("""
        The new electric car goes further on a single charge.
        Book your test drive at a dealer near you."""),
    "BRIGHT WASH": _lines("""
        Tough stains vanish in one wash, even in cold water.
        Your laundry has never smelled so fresh."""),
    "SUN TOURS": _lines("""
        Golden beaches are closer than you think.
        Book your holiday now, and children travel free."""),
    "SAFE HOME": _lines("""
        Are you paying too much to insure your home?
        Call today, and see how much you could save."""),
}
